# Finds an nvcc that can build the CUDA back end, and the architectures to build for.

NVCC ?= nvcc
# The first with cudaLaunchKernelEx.
OLDEST_CUDA := 11.8
# V100, T4, A100 and H100. CUDA 13 no longer knows the first.
USUAL_ARCHS := sm_70 sm_75 sm_80 sm_90

# NV_ARCH names a generation, as for other CUDA ports.
GENERATIONS := PASCAL=sm_60 VOLTA=sm_70 TURING=sm_75 AMPERE=sm_80 ADA=sm_89 HOPPER=sm_90 BLACKWELL=sm_100
GENERATION := $(if $(NV_ARCH),$(shell echo '$(NV_ARCH)' | tr a-z A-Z))
GENERATION_ARCH := $(patsubst $(GENERATION)=%,%,$(filter $(GENERATION)=%,$(GENERATIONS)))
IS_CUDA_ARCH_NAMED := $(CUDA_ARCH)

# Machine code for each, and PTX for the last, which later GPUs compile when they load it. Making
# PTX takes most of the time, and the kernels use nothing newer than sm_80's, so sm_90 shares that.
virtual = $(subst sm_,compute_,$(or $(if $(filter sm_90,$1),$(filter sm_80,$(CUDA_ARCH))),$1))
CUDA_TARGETS = $(foreach arch,$(CUDA_ARCH),-gencode arch=$(call virtual,$(arch)),code=$(arch)) \
  -gencode arch=$(call virtual,$(lastword $(CUDA_ARCH))),code=$(call virtual,$(lastword $(CUDA_ARCH)))

NVCC_PROBE = \
  printf '__global__ void k() {}\nint main() { cudaLaunchConfig_t c = {}; return cudaLaunchKernelEx(&c, k); }\n' \
  > "$$d/probe.cu" && \
  $(NVCC) -std=c++17 -arch=$(firstword $(CUDA_ARCH)) $(NVCCFLAGS) -c "$$d/probe.cu" -o "$$d/probe.o" && \
  $(DRIVER) $(LINK_FLAGS) "$$d/probe.o" -o "$$d/probe" $(NVCC_LIBRARIES)

WHY_NO_CUDA := $(or $(call switched_off,CUDA),$(if $(call on,EMULATE),it is only emulated),$(if \
  $(WITH_HIP),HIP is built and a binary holds only one of the two),$(call complaint,$(NVCC) --version))

ifeq ($(WHY_NO_CUDA),)
  NVCC_VERSION := $(shell $(NVCC) --version | sed -n 's/.*release \([0-9.]*\).*/\1/p')
  ifneq ($(firstword $(shell printf '%s\n' $(OLDEST_CUDA) $(NVCC_VERSION) | sort -t . -k 1,1n -k 2,2n)),$(OLDEST_CUDA))
    WHY_NO_CUDA := $(NVCC) is CUDA $(NVCC_VERSION), and $(OLDEST_CUDA) or later is needed
  endif
endif

ifeq ($(WHY_NO_CUDA),)
  KNOWN_ARCHS := $(shell $(NVCC) --list-gpu-code 2> /dev/null)
  CUDA_ARCH ?= $(or $(GENERATION_ARCH),$(filter $(KNOWN_ARCHS),$(USUAL_ARCHS)),$(firstword $(KNOWN_ARCHS)))
  ifneq ($(if $(IS_CUDA_ARCH_NAMED)$(GENERATION_ARCH),,$(NV_ARCH)),)
    $(error NV_ARCH takes one of $(foreach pair,$(GENERATIONS),$(firstword $(subst =, ,$(pair)))); not $(NV_ARCH))
  endif
  WHY_NO_CUDA := $(call complaint,touch "$$d/probe.cu" && \
    $(NVCC) --dryrun $(CUDA_TARGETS) -c "$$d/probe.cu")
  ifneq ($(and $(WHY_NO_CUDA),$(IS_CUDA_ARCH_NAMED)$(NV_ARCH)),)
    $(error CUDA $(NVCC_VERSION) cannot build for $(CUDA_ARCH) (CUDA=0 builds without CUDA): $(WHY_NO_CUDA))
  endif
  # nvcc knows where its libraries are. The static runtime starts even where there is no driver.
  NVCC_LIBRARIES := $(shell $(NVCC) --dryrun x.o 2>&1 | sed -n 's/^$(HASH)\$$ LIBRARIES=//p' | tr -d '"') \
    -L$(dir $(shell command -v $(firstword $(NVCC))))../lib -lcudart_static -ldl -lrt -lpthread -lstdc++
  WHY_NO_CUDA := $(or $(WHY_NO_CUDA),$(call complaint,$(NVCC_PROBE)))
endif

WITH_CUDA := $(if $(call on,EMULATE),,$(call optional,CUDA))
