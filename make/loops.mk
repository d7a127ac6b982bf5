# The plain loop nests of src/kernels: their flags, and their second build, for an OpenMP device.

# A vectoriser must be free to compute both sides of a choice. That changes no result.
VECTORISABLE := $(if $(TAKES_GCC_WARNINGS),-fno-math-errno -fno-trapping-math)
IS_EXACT := $(if $(call switched_off,EXACT),,yes)
EXACT_LOOP_FLAGS := $(COMPILE_FLAGS) $(VECTORISABLE)
LOOP_FLAGS := $(if $(IS_EXACT),$(EXACT_LOOP_FLAGS),$(BASE_FLAGS) $(VECTORISABLE) $(USER_FLAGS) -DCLOVER_INEXACT)

# The summary and the digest measure a run, so they stay exact. So do the tracers' loops, which the
# tuned back end runs too.
flags_for = $(if $(filter %/field_summary.c %/digest.c %_tracers.c,$1),$(EXACT_LOOP_FLAGS),$(LOOP_FLAGS))

$(BUILD)/src/kernels/%.o: src/kernels/%.c $(BUILD)/build_config.h
	$(call compile,$(call flags_for,$<))

# The tuned loops work on vectors, in long chains. Only if asked does GCC interleave those for x86.
TUNED_FLAGS := -DCLOVER_VECTORS $(if $(filter gcc,$(FAMILY)),-fschedule-insns -fsched-pressure)
$(BUILD)/src/openmp/%.o: COMPILE_FLAGS += $(TUNED_FLAGS)
$(BUILD)/src/fused/%.o: COMPILE_FLAGS += $(TUNED_FLAGS)
$(BUILD)/src/host/%.o: COMPILE_FLAGS += $(TUNED_FLAGS)

ifneq ($(WITH_OFFLOAD),)
  OBJECTS += $(patsubst src/%.c,$(BUILD)/device/%.o,$(wildcard src/kernels/*.c src/loops/kernels.c src/loops/target_*.c))
endif

$(BUILD)/device/kernels/%.o: src/kernels/%.c $(BUILD)/build_config.h
	$(call compile,$(OFFLOAD_FLAGS) -DCLOVER_ON_DEVICE $(call flags_for,$<))

$(BUILD)/device/loops/%.o: src/loops/%.c $(BUILD)/build_config.h
	$(call compile,$(OFFLOAD_FLAGS) -DCLOVER_ON_DEVICE $(EXACT_LOOP_FLAGS))
