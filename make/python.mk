# What the Python package needs built. make/hatch_build.py asks for it, for pip.

.PHONY: python wheel-parts

# For the package in this checkout. Like ./clover_leaf, the copy is checked every time.
python: $(BUILD)/$(SONAME)
	@cmp -s $< python/clover_leaf/$(SONAME) || install -m 755 $< python/clover_leaf
	$(SUMMARY)

wheel-parts: $(BUILD)/clover_leaf $(BUILD)/$(SONAME) $(if $(GENERIC_BUILD),$(BUILD)/fits_cpu)
	$(SUMMARY)

# With many cores the longest job is one file, which nvcc compiles for each architecture.
wheel-parts: COMPILE_CUDA += $(if $(WITH_CUDA),--threads 0)

# A wheel's build for this CPU takes from GENERIC_BUILD all that the CPU makes no quicker.
ifneq ($(GENERIC_BUILD),)
  FOR_ANY_CPU := $(foreach folder,app base comm cuda deck fields library profile report,$(BUILD)/src/$(folder)/%)
  TAKEN := $(filter-out %/app/build.o %/base/cpu_needs.o,$(filter $(FOR_ANY_CPU),$(OBJECTS) $(INTERFACE)))
  $(TAKEN): $(BUILD)/%: $(GENERIC_BUILD)/%
	$(QUIET)mkdir -p $(@D) && cp $< $@
endif

# It does nothing but the program's check of the CPU.
$(BUILD)/fits_cpu: $(patsubst %,$(BUILD)/src/%.o,app/cpu_check base/cpu base/cpu_needs base/error)
	$(QUIET)echo 'int main(void) { return 0; }' > $@.c
	$(QUIET)$(DRIVER) $(call for_any_cpu,$(LINK_FLAGS)) -o $@ $@.c $^ $(LDLIBS)

test-install verify gallery: python
