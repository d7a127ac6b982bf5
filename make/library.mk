# The solver as a shared library.

.PHONY: library

# The number changes only if clover.h changes in a way that breaks its callers.
SONAME := libclover.so.0

library: $(BUILD)/$(SONAME)
	$(SUMMARY)

# The linker takes from the archive only what the interface needs, and so nothing that prints or exits.
# MPI_Finalize calls back into the library, which must therefore stay loaded.
$(BUILD)/$(SONAME): $(INTERFACE) $(OBJECTS) src/library/exports.map
	@echo "  LINK  $@"
	$(QUIET)rm -f $(BUILD)/objects.a && $(AR) qcs $(BUILD)/objects.a $(OBJECTS)
	$(QUIET)$(DRIVER) -shared $(LINK_FLAGS) -Wl,-z,nodelete,-soname,$(SONAME),--version-script=src/library/exports.map \
	  -o $@ $(INTERFACE) $(BUILD)/objects.a -ldl $(if $(WITH_HDF5),$(HDF5_LIBS)) $(SOLVER_LIBRARIES)

-include $(INTERFACE:.o=.d)

# The run path spares callers LD_LIBRARY_PATH. pkg-config needs blanks escaped.
PKG_CONFIG_LINES = 'prefix=$(subst $(SPACE),\ ,$(PREFIX))' 'libdir=$${prefix}/lib' \
  'fortran_module=$${prefix}/include/clover.f90' '' 'Name: clover' \
  'Description: The CloverLeaf hydrodynamics solver' 'Version: $(VERSION)' \
  'Cflags: -I$${prefix}/include' 'Libs: -L$${libdir} -Wl,-rpath,$${libdir} -lclover'

# For the tests: a host that chooses GPUs of its own, and so shares the library's emulator.
$(BUILD)/gpu_host: $(BUILD)/tests/library/gpu_host.o $(INTERFACE) $(filter-out %/main.o,$(OBJECTS))
	$(QUIET)$(DRIVER) $(LINK_FLAGS) -o $@ $^ $(LIBRARIES)
