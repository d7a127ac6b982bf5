# Finds the compiler, with MPI and OpenMP.

# COMPILER takes the names that CloverLeaf's own Makefile and Spack do. The first program found is used.
COMPILERS := GNU CLANG AOCC INTEL CRAY ARM PGI NVHPC XL XLF
CC_GNU := gcc
CC_CLANG := clang
CC_AOCC := clang
CC_INTEL := icx icc
CC_CRAY := cc
CC_ARM := armclang
CC_PGI := nvc pgcc
CC_NVHPC := nvc
CC_XL := ibm-clang xlc_r xlc
CC_XLF := $(CC_XL)

# OFFLOAD names its devices as Clang does.
ifeq ($(origin CC)$(COMPILER)$(OFFLOAD_FLAGS)$(if $(OFFLOAD),-offload),default-offload)
  CC := clang
endif

IS_CC_NAMED := $(filter-out default,$(origin CC))
ifneq ($(COMPILER),)
  ifeq ($(CC_$(COMPILER)),)
    $(call refuse,COMPILER takes one of $(COMPILERS); not $(COMPILER))
  else ifeq ($(IS_CC_NAMED),)
    CC_FOUND := $(foreach name,$(CC_$(COMPILER)),$(if $(shell command -v $(name) 2> /dev/null),$(name)))
    CC := $(firstword $(CC_FOUND) $(CC_$(COMPILER)))
  endif
endif

# The default wrapper is given the compiler that was asked for. It keeps its own if COMPILER names
# none that is here, as with CloverLeaf's own Makefile, and summary.mk then says so.
IS_WRAPPER_NAMED := $(C_MPI_COMPILER)
ifneq ($(filter mpi%,$(notdir $(CC))),)
  C_MPI_COMPILER ?= $(CC)
else ifeq ($(IS_WRAPPER_NAMED),)
  C_MPI_COMPILER ?= $(if $(filter CRAY,$(COMPILER)),cc,mpicc)
  WRAPPED := $(if $(strip $(IS_CC_NAMED) $(CC_FOUND)),MPICH_CC='$(CC)' OMPI_CC='$(CC)')
endif

WHY_NO_MPI := $(or $(call switched_off,MPI),$(call \
  cannot_build,$(WRAPPED) $(C_MPI_COMPILER),mpi.h,MPI_Finalize()))
# conda-forge's wrappers name a compiler that is not installed with them. If the user has chosen
# neither a wrapper nor a compiler, the default compiler will do.
ifeq ($(if $(WHY_NO_MPI),$(call switched_off,MPI)$(IS_WRAPPER_NAMED)$(IS_CC_NAMED)$(WRAPPED)$(MPICH_CC)$(OMPI_CC),works),)
  WRAPPED := MPICH_CC='$(CC)' OMPI_CC='$(CC)'
  WHY_NO_MPI := $(call cannot_build,$(WRAPPED) $(C_MPI_COMPILER),mpi.h,MPI_Finalize())
endif
ifneq ($(and $(IS_WRAPPER_NAMED),$(WHY_NO_MPI),$(if $(call switched_off,MPI),,wanted)),)
  $(call refuse,C_MPI_COMPILER=$(C_MPI_COMPILER) does not work (MPI=0 builds without MPI): $(WHY_NO_MPI))
endif
WITH_MPI := $(call optional,MPI)
DRIVER := $(strip $(if $(WITH_MPI),$(WRAPPED) $(C_MPI_COMPILER),$(CC)))

# `make info` reports a broken compiler, and goes on.
WHY_NO_COMPILER := $(if $(WITH_MPI),,$(call cannot_build,$(DRIVER),stdio.h,0))
ifneq ($(and $(WHY_NO_COMPILER),$(filter-out info,$(PROBING))),)
  $(error the compiler $(DRIVER) does not work: $(WHY_NO_COMPILER))
endif

COMPILER_VERSION := $(shell $(DRIVER) --version 2> /dev/null | grep . | head -n 1)
MARKS := $(shell $(call macros,$(DRIVER)) | cut -d ' ' -f 2)
FAMILY := $(or $(if $(filter __NVCOMPILER __PGI,$(MARKS)),pgi),$(if $(filter __ibmxl__,$(MARKS)),xl),$(if \
  $(filter __INTEL_COMPILER,$(MARKS)),icc),$(if $(filter __clang__,$(MARKS)),clang),gcc)

OPENMP_FLAG_pgi := -mp
OPENMP_FLAG_xl := -qsmp=omp
OPENMP_FLAG := $(or $(OMP_$(COMPILER)),$(OPENMP_FLAG_$(FAMILY)),-fopenmp)
WHY_NO_OPENMP := $(or $(call switched_off,OPENMP),$(WHY_NO_COMPILER),$(call \
  cannot_build,$(DRIVER) $(OPENMP_FLAG),omp.h,omp_get_thread_num() + !_OPENMP))
ifneq ($(if $(call switched_off,OPENMP)$(WHY_NO_COMPILER),,$(WHY_NO_OPENMP)),)
  $(error $(DRIVER) has no working OpenMP (OPENMP=0 builds without threads): $(WHY_NO_OPENMP))
endif
WITH_OPENMP := $(call optional,OPENMP)
