# What the Python package needs built. make/hatch_build.py asks for it, for pip.

.PHONY: python wheel-parts

# For the package in this checkout. Like ./clover_leaf, the copy is checked every time.
python: $(BUILD)/$(SONAME)
	@cmp -s $< python/clover_leaf/$(SONAME) || install -m 755 $< python/clover_leaf
	$(SUMMARY)

wheel-parts: $(BUILD)/clover_leaf $(BUILD)/$(SONAME) $(BUILD)/fits_cpu
	$(SUMMARY)

# It does nothing but the program's check of the CPU.
$(BUILD)/fits_cpu: $(patsubst %,$(BUILD)/src/%.o,app/cpu_check base/cpu base/cpu_needs base/error)
	$(QUIET)echo 'int main(void) { return 0; }' > $@.c
	$(QUIET)$(DRIVER) $(call for_any_cpu,$(LINK_FLAGS)) -o $@ $@.c $^ $(LDLIBS)

test-install verify: python
