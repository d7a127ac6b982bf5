# Builds for machines that are not here, and their tests: Arm under QEMU, musl, and AMD and NVIDIA GPUs.

.PHONY: setup-cross test-cross cross-builds

CROSS_PACKAGES := gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user hipcc libamdhip64-dev \
  rocm-device-libs clang-19 clang-tools-19 lld-19 llvm-15 musl-tools

# Installing Clang 19's OpenMP runtime would remove the one that `make test` uses, so it is only
# unpacked.
LIBOMP := build/cross/libomp
LIBOMP_FOLDER := $(abspath $(LIBOMP))/usr/lib/llvm-19/lib

setup-cross: | $(if $(filter setup,$(MAKECMDGOALS)),setup-debian)
	$(AS_ROOT) apt-get update -qq
	$(AS_ROOT) env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-remove --no-install-recommends $(CROSS_PACKAGES)
	rm -rf $(LIBOMP) && mkdir -p $(LIBOMP)
	cd $(LIBOMP) && apt-get download -qq libomp-19-dev libomp5-19 && for package in *.deb; do dpkg -x $$package . || exit 1; done

CROSS_ARM := CC=aarch64-linux-gnu-gcc
CROSS_CLANG := CC=clang-19 CPPFLAGS=-isystem$(LIBOMP_FOLDER)/clang/19/include \
  LDFLAGS='-L$(LIBOMP_FOLDER) -Wl,-rpath,$(LIBOMP_FOLDER)'
CROSS_neon := $(CROSS_ARM)
cross_sve = $(CROSS_ARM) CFLAGS='-march=armv8.2-a+sve -msve-vector-bits=$1' LENDER=build/cross/neon \
  OWN_SOURCES='src/openmp/% src/fused/% src/host/% src/kernels/% src/base/cpu_needs.c'
CROSS_sve128 := $(call cross_sve,128)
CROSS_sve256 := $(call cross_sve,256)
CROSS_sve512 := $(call cross_sve,512) LENDER=
# The C optimiser is not what `hip` and `musl` test. -O0 would take three times as long as -O1.
CROSS_hip := HIP=1 HIP_ARCH=gfx90a CFLAGS='-O1 -march=x86-64-v3' library
CROSS_sm_90 := $(CROSS_CLANG) OFFLOAD=sm_90 LENDER=build/cross/gfx90a
CROSS_gfx90a := $(CROSS_CLANG) OFFLOAD=gfx90a
# libgomp is built for glibc.
CROSS_musl := CC=musl-gcc OPENMP=0 CFLAGS=-O1 library
CROSS_BUILDS := musl hip gfx90a sm_90 neon sve128 sve256 sve512

cross-builds: $(CROSS_BUILDS:%=cross-%)
cross-sve128 cross-sve256: cross-neon
cross-sm_90: cross-gfx90a

cross-%: FORCE
	+@$(SUBMAKE) -s binary MPI=0 CUDA=0 HIP=0 HDF5=0 PNG=0 NATIVE=0 WERROR=1 BUILD=build/cross/$* $(CROSS_$*)

test-cross: | $(filter setup setup-cross,$(MAKECMDGOALS))
	@test -d $(LIBOMP) || { echo 'Run `make setup-cross` first' >&2; exit 1; }
	@$(SUBMAKE) $(PARALLEL) cross-builds
	$(PYTEST) tests/cross
