# The physics is compiled once for each set of formulas, as NAME.o, NAME.fast.o and NAME.accurate.o.
# Its plain loop nests have flags of their own, and are compiled again for an OpenMP device.

FORMULA_SETS := fast accurate
$(BUILD)/%.fast.o: FORMULAS := -DCLOVER_FAST
$(BUILD)/%.accurate.o: FORMULAS := -DCLOVER_ACCURATE

# These measure a run, or serve the tuned back end too. So there is one of each, and it stays exact.
SHARED_NESTS := %/field_summary.c %/digest.c %_tracers.c
PHYSICS := $(basename $(filter-out $(SHARED_NESTS),$(wildcard src/kernels/*.c))) \
  src/loops/kernels src/openmp/kernels src/cuda/kernels src/fused/stages src/solver/step_facts

# A vectoriser must be free to compute both sides of a choice. That changes no result.
VECTORISABLE := $(if $(TAKES_GCC_WARNINGS),-fno-math-errno -fno-trapping-math)
IS_EXACT := $(if $(call switched_off,EXACT),,yes)
EXACT_LOOP_FLAGS := $(COMPILE_FLAGS) $(VECTORISABLE)
LOOP_FLAGS := $(if $(IS_EXACT),$(EXACT_LOOP_FLAGS),$(BASE_FLAGS) $(VECTORISABLE) $(USER_FLAGS) -DCLOVER_INEXACT)

# The tuned loops work on vectors, in long chains. Only if asked does GCC interleave those for x86.
TUNED_FLAGS := -DCLOVER_VECTORS $(if $(filter gcc,$(FAMILY)),-fschedule-insns -fsched-pressure)

flags_for = $(strip $(if $(filter src/kernels/%,$1),$(if $(filter $(SHARED_NESTS),$1),$(EXACT_LOOP_FLAGS),$(LOOP_FLAGS)), \
  $(if $(filter $(ANY_CPU_SOURCES),$1),$(call for_any_cpu,$(COMPILE_FLAGS)),$(COMPILE_FLAGS))) \
  $(if $(filter src/openmp/% src/fused/% src/host/%,$1),$(TUNED_FLAGS)) $(FORMULAS))

ifneq ($(WITH_OFFLOAD),)
  OBJECTS += $(patsubst %.c,$(BUILD)/device/%.o,$(wildcard src/kernels/*.c src/loops/kernels.c src/loops/target_*.c))
endif

# The longest to compile come first, so that a parallel build ends evenly.
ONE_SET := $(filter $(addprefix %/,$(PHYSICS:=.o)),$(OBJECTS))
ONE_SET := $(foreach name,cuda/kernels fused/stages openmp/kernels,$(filter %/$(name).o,$(ONE_SET))) \
  $(filter-out %/cuda/kernels.o %/fused/stages.o %/openmp/kernels.o,$(ONE_SET))
OBJECTS := $(foreach one,$(ONE_SET),$(one) $(FORMULA_SETS:%=$(basename $(one)).%.o)) $(filter-out $(ONE_SET),$(OBJECTS))

# $(call object_rules,SUFFIX)
define object_rules
$$(BUILD)/%$1: %.c $$(BUILD)/build_config.h
	$$(call compile,$$(call flags_for,$$<))

$$(BUILD)/device/%$1: %.c $$(BUILD)/build_config.h
	$$(call compile,$$(OFFLOAD_FLAGS) -DCLOVER_ON_DEVICE $$(call flags_for,$$<))

$$(BUILD)/%$1: %.cu $$(BUILD)/build_config.h
	$$(compile_cuda)
endef

$(foreach suffix,.o $(FORMULA_SETS:%=.%.o),$(eval $(call object_rules,$(suffix))))
