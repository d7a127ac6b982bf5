# Checks and times every GPU back end that the variables build, on this machine's GPU.

.PHONY: gpu-check march-report

# Only CUDA has a reciprocal of its own.
RECIPROCAL_CHECK := $(if $(CUDA_VERSION),$(BUILD)/check_reciprocal)

$(BUILD)/check_reciprocal: $(BUILD)/tests/cuda/reciprocal.o $(filter-out %/aware_mpi.o,$(EMULATOR_OBJECTS))
	$(QUIET)$(DRIVER) -o $@ $^ $(CUDA_LIBRARIES)

binary: $(if $(call on,EMULATE),$(RECIPROCAL_CHECK))

gpu-check:
	@$(SUBMAKE) $(PARALLEL) clover_leaf $(RECIPROCAL_CHECK)
	@$(RECIPROCAL_CHECK)
	@$(PYTHON) tests/gpu_check.py
	@$(PYTHON) benchmarks/gpu.py $(ARGS)

# This needs no GPU.
march-report: clover_leaf $(RECIPROCAL_CHECK)
	@$(PYTHON) benchmarks/march_report.py $(BUILD)/src/cuda
