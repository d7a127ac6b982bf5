# src/cuda: compiled by nvcc, by hipcc, or with EMULATE=1 by the C++ compiler for the tests.

CUDA_SOURCES := $(wildcard src/cuda/*.cu)

ifneq ($(call on,EMULATE),)
  EMULATOR_OBJECTS := $(patsubst %.cpp,$(BUILD)/%.o,$(filter-out $(if $(WITH_MPI),,%/aware_mpi.cpp),$(wildcard tests/emulator/*.cpp)))
  CUDA_VERSION := emulated, for tests only
  CUDA_OBJECTS := $(EMULATOR_OBJECTS)
  CUDA_LIBRARIES := -lboost_context -lstdc++
  EMULATOR_FLAGS := -std=c++17 -O2 -fPIC $(TARGET_FLAGS) $(EXACT_FLAGS) -D__CUDACC__ -Itests/emulator/include \
    -Wall -Wextra -Wno-unknown-pragmas $(if $(call on,WERROR),-Werror)
  COMPILE_CUDA := $(DRIVER) -x c++ $(EMULATOR_FLAGS) -include cuda_runtime.h
else ifneq ($(WITH_CUDA),)
  CUDA_VERSION := $(NVCC_VERSION) for $(CUDA_ARCH)
  # With WERROR=1 a register spill, or any other use of local memory, stops the build.
  NVCC_FLAGS := -std=c++17 -O2 $(CUDA_TARGETS) $(NVCCFLAGS) \
    --fmad=false --prec-div=true --prec-sqrt=true --ftz=false -Xcompiler -fPIC,-ffp-contract=off,-Wall,-Wextra \
    $(if $(call on,WERROR),-Werror all-warnings -Xptxas -v)
  COMPILE_CUDA := $(if $(call on,WERROR),make/refuse_spills.sh) $(NVCC) $(NVCC_FLAGS)
  CUDA_LIBRARIES := $(NVCC_LIBRARIES)
else ifneq ($(WITH_HIP),)
  HIP_VERSION := $(HIPCC_VERSION) for $(HIP_ARCH)
  # With WERROR=1 a register spill, or any other use of scratch memory, stops the build here too.
  HIPCC_FLAGS := -std=c++17 -O3 -fPIC $(HIP_TARGETS) $(HIPCCFLAGS) -fno-fast-math -ffp-contract=off \
    -Wall -Wextra $(if $(call on,WERROR),-Werror -Rpass-analysis=kernel-resource-usage -fno-caret-diagnostics)
  COMPILE_CUDA := $(if $(call on,WERROR),make/refuse_spills.sh) env $(HIP_COMPILER) $(HIPCC_FLAGS)
  CUDA_LIBRARIES := $(HIP_LIBRARIES)
endif

ifneq ($(CUDA_VERSION)$(HIP_VERSION),)
  OBJECTS += $(BUILD)/src/cuda/backend.o $(CUDA_SOURCES:%.cu=$(BUILD)/%.o) $(CUDA_OBJECTS)
  SOLVER_LIBRARIES += $(CUDA_LIBRARIES)
endif

define compile_cuda
@echo "  $(if $(WITH_HIP),HIP ,CUDA)  $<"
@mkdir -p $(@D)
$(QUIET)$(COMPILE_CUDA) $(FORMULAS) -Isrc -MMD -MP -MT $@ -MF $(@:.o=.d) -c $< -o $@
endef

$(BUILD)/%.o: %.cpp $(BUILD)/build_config.h
	@echo "  CXX   $<"
	@mkdir -p $(@D)
	$(QUIET)$(DRIVER) -x c++ $(EMULATOR_FLAGS) -Iinclude -MMD -MP -c $< -o $@

$(BUILD)/planted_bugs: $(BUILD)/tests/cuda/planted_bugs.o $(filter-out %/aware_mpi.o,$(EMULATOR_OBJECTS))
	$(QUIET)$(DRIVER) -o $@ $^ $(CUDA_LIBRARIES)

binary: $(if $(call on,EMULATE),$(BUILD)/planted_bugs $(BUILD)/gpu_host)

.PHONY: cuda-emulated
cuda-emulated:
	@$(MAKE) --no-print-directory binary library EMULATE=1 BUILD=build/emulated
