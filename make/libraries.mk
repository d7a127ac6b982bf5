# Finds HDF5 and libpng: through pkg-config, unless NAME_CFLAGS and NAME_LIBS are given.

package = $(shell pkg-config $1 $2 2> /dev/null)
package_cflags = $(patsubst -I%,-isystem %,$(call package,--cflags,$1))

# An HDF5 for another MPI often links, and the program then runs on that MPI. So compare the MPI
# libraries that a program loads with it and without it, leaving aside other languages' bindings.
loaded_mpi = ldd "$$d/probe" 2> /dev/null | awk '$$1 ~ /^libmpi/ && $$1 !~ /cxx|fort|mpifh|usempi/ \
  { print ($$3 ~ /^\// ? $$3 : $$1) }' | while read -r file; do realpath "$$file" 2> /dev/null || echo "$$file"; done
hdf5_probe = $(call build_probe,$(DRIVER) $1,hdf5.h,H5open() + H5F_LIBVER_V18 $(if \
  $(WITH_MPI),+ H5_HAVE_PARALLEL + MPI_Finalize()),$2)
# $(call why_no_hdf5,CFLAGS,LIBS)
why_no_hdf5 = $(call complaint,$(if $(WITH_MPI),$(call build_probe,$(DRIVER),mpi.h,MPI_Finalize()) && \
  $(loaded_mpi) > "$$d/ours" && $(call hdf5_probe,$1,$2) && other=$$($(loaded_mpi) | grep -vxFf "$$d/ours"; :) && \
  { [ -z "$$other" ] || ! echo "it was built for another MPI: $$other"; },$(call hdf5_probe,$1,$2)))

# Debian names its build for each MPI. Its plain "hdf5" may be any of them, or else a module's own.
ifeq ($(call switched_off,HDF5),)
  ifneq ($(WITH_MPI),)
    DEBIAN_HDF5 := hdf5-$(if $(call cannot_build,$(DRIVER),mpi.h,OPEN_MPI),mpich,openmpi)
    HDF5_PACKAGE := $(or $(if $(call package,--modversion,$(DEBIAN_HDF5)),$(if $(call why_no_hdf5,$(call \
      package_cflags,$(DEBIAN_HDF5)),$(call package,--libs,$(DEBIAN_HDF5))),,$(DEBIAN_HDF5))),hdf5)
  else
    HDF5_BUILDS := $(foreach kind,serial mpich openmpi,$(call package,--modversion,hdf5-$(kind)))
    HDF5_PACKAGE := $(if $(strip $(HDF5_BUILDS)),hdf5-serial,hdf5)
  endif
endif
HDF5_CFLAGS ?= $(call package_cflags,$(HDF5_PACKAGE))
HDF5_LIBS ?= $(or $(call package,--libs,$(HDF5_PACKAGE)),-lhdf5)
WHY_NO_HDF5 := $(or $(call switched_off,HDF5),$(call why_no_hdf5,$(HDF5_CFLAGS),$(HDF5_LIBS)))
WITH_HDF5 := $(call optional,HDF5)

PNG_CFLAGS ?= $(call package_cflags,libpng)
PNG_LIBS ?= $(or $(call package,--libs,libpng),-lpng)
WHY_NO_PNG := $(or $(call switched_off,PNG),$(call \
  cannot_build,$(DRIVER) $(PNG_CFLAGS),png.h,!png_access_version_number(),$(PNG_LIBS)))
WITH_PNG := $(call optional,PNG)

LIBRARY_FLAGS := $(if $(WITH_HDF5),$(HDF5_CFLAGS)) $(if $(WITH_PNG),$(PNG_CFLAGS))
FILE_LIBRARIES := $(if $(WITH_HDF5),$(HDF5_LIBS)) $(if $(WITH_PNG),$(PNG_LIBS))
