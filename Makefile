# `make` builds ./clover_leaf with whatever optional parts it finds. `make help` lists the rest.

VERSION := 0.4.0

.DEFAULT_GOAL := clover_leaf
.DELETE_ON_ERROR:
.PHONY: clover_leaf binary run man-page help clean

include make/config.mk

# Each optional part has a stand-in for when it is left out.
UNUSED := src/cuda/% src/library/% src/loops/target_% src/comm/%_$(if $(WITH_MPI),single,mpi).c \
  $(if $(WITH_HDF5),src/fields/checkpoint_absent.c,%_hdf5.c) src/fields/png_$(if $(WITH_PNG),absent,libpng).c
SOURCES := $(filter-out $(UNUSED),$(wildcard src/*/*.c))
# To save time, a build for the tests may compile only OWN_SOURCES, and take the rest from LENDER.
BORROWED := $(if $(LENDER),$(filter-out $(OWN_SOURCES) $(shell grep -l build_config.h $(SOURCES)),$(SOURCES)))
OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(filter-out $(BORROWED),$(SOURCES))) $(BORROWED:%.c=$(LENDER)/%.o)
INTERFACE := $(patsubst %.c,$(BUILD)/%.o,$(wildcard src/library/*.c))

# $(call compile,FLAGS) is the recipe for an object.
define compile
@echo "  CC    $<"
@mkdir -p $(@D)
$(QUIET)$(DRIVER) $(PREPROCESSOR_FLAGS) $(WARNINGS) $1 -MMD -MP -c $< -o $@
endef

include make/cuda.mk
include make/physics.mk
include make/summary.mk

# Each configuration has its own folder, so the copy at the top is checked every time.
clover_leaf: $(BUILD)/clover_leaf
	@cmp -s $< $@ || cp -f $< $@
	$(SUMMARY)

binary: $(BUILD)/clover_leaf
	$(SUMMARY)

$(BUILD)/clover_leaf: $(OBJECTS)
	@echo "  LINK  $@"
	$(QUIET)$(DRIVER) $(LINK_FLAGS) -o $@ $^ $(LIBRARIES)

# Rewritten only when the configuration changes, and then everything is built again.
c_string = '"$(subst ','\'',$(subst ",\",$(subst \,\\,$(strip $1))))"'
$(BUILD)/build_config.h: FORCE
	@mkdir -p $(@D)
	@printf '#define %s %s\n' CLOVER_VERSION $(call c_string,$(VERSION)) \
	  CLOVER_COMPILER $(call c_string,$(COMPILER_VERSION)) \
	  CLOVER_FLAGS $(call c_string,$(LOOP_FLAGS)) CLOVER_IS_EXACT $(if $(IS_EXACT),1,0) \
	  $(if $(WITH_OFFLOAD),CLOVER_OFFLOAD $(call c_string,$(or $(OFFLOAD),$(OFFLOAD_FLAGS)))) \
	  $(if $(WITH_OFFLOAD),CLOVER_OFFLOAD_VENDOR $(OFFLOAD_VENDOR)) \
	  $(if $(CUDA_VERSION),CLOVER_CUDA $(call c_string,$(CUDA_VERSION))) \
	  $(if $(HIP_VERSION),CLOVER_HIP $(call c_string,$(HIP_VERSION))) \
	  CLOVER_BUILT_WITH $(call c_string,$(DRIVER) $(PREPROCESSOR_FLAGS) $(WARNINGS) $(LINK_FLAGS) \
	    $(LIBRARIES) $(COMPILE_CUDA) $(TARGET_FINGERPRINT)) > $@.new
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

.PHONY: FORCE
-include $(OBJECTS:.o=.d)

run: clover_leaf
	./clover_leaf

man-page: clover_leaf
	./clover_leaf --man-page > docs/clover_leaf.1

help:
	@cat make/help.txt

clean:
	rm -rf build clover_leaf python/clover_leaf/$(SONAME)

include make/commit.mk
include make/library.mk
include make/python.mk
include make/install.mk
include make/checks.mk
include make/gpu_check.mk
include make/cross.mk

# A plain build uses up to 8 cores, unless make is given a -j of its own.
ifeq ($(MAKELEVEL)$(filter-out run clover_leaf binary library python install demo verify,$(MAKECMDGOALS)),0)
  MAKEFLAGS += -j$(if $(filter 1 2 3 4 5 6 7,$(JOBS)),$(JOBS),8)
endif
