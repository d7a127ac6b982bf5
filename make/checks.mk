# Tests, linters and the packages that they need.

.PHONY: setup setup-debian test test-rest test-all test-builds test-emulated test-install unit-tests
.PHONY: fuzz validate verify gallery demo scaling vector-report lint lint-text lint-types check-layout format tidy

PACKAGES := build-essential mpich libmpich-dev libcmocka-dev libboost-context-dev clang libomp-dev \
  libclang-rt-dev clang-format clang-tidy git libhdf5-mpich-dev libpng-dev pkg-config \
  python3 python3-venv python3-dev cmake gfortran locales
AS_ROOT := $(if $(filter 0,$(shell id -u)),,sudo)
PYTHON ?= $(if $(filter setup,$(MAKECMDGOALS))$(wildcard .venv/bin/python),.venv/bin/python,python3)
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
SUBMAKE := $(MAKE) --no-print-directory
PARALLEL = $(if $(findstring jobserver,$(MAKEFLAGS)),,-j$(JOBS))

setup-debian:
	$(AS_ROOT) apt-get update -qq
	$(AS_ROOT) env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $(PACKAGES)

# mpi4py is built from source, which takes minutes if it is optimised.
setup: setup-debian
	python3 -m venv .venv
	CFLAGS='-O0 -g0' .venv/bin/python -m pip install -q --disable-pip-version-check -r requirements-dev.txt

# `test` and `test-rest` share no test, and together they are `test-all`. A fresh make looks again
# for what `make setup test` has only just installed.
PYTEST = $(PYTHON) -m pytest -q -n $(JOBS) --dist worksteal $(PYTEST_FLAGS)

test: | $(filter setup,$(MAKECMDGOALS))
	@$(SUBMAKE) $(PARALLEL) test-builds
	@$(SUBMAKE) $(PARALLEL) unit-tests $(VARIANT_sanitized) BUILD=build/test/sanitized
	$(PYTEST) -m 'not slow'

test-rest: | $(filter setup test,$(MAKECMDGOALS))
	@$(SUBMAKE) $(PARALLEL) test-builds $(SLOW_VARIANTS:%=variant-%)
	$(PYTEST) -m slow

test-all: | $(filter setup,$(MAKECMDGOALS))
	@$(SUBMAKE) $(PARALLEL) test-builds $(SLOW_VARIANTS:%=variant-%)
	@$(SUBMAKE) $(PARALLEL) unit-tests $(VARIANT_sanitized) BUILD=build/test/sanitized
	$(PYTEST)

# Full debugging data would only slow the compiler.
VARIANT_sanitized := SANITIZE=1 CUDA=0 CFLAGS=-g1

# Each build takes time, so `offload` is also Clang's native one, and `inexact` the one without libraries.
VARIANT_offload := CC=clang OFFLOAD=host CUDA=0 library
VARIANT_inexact := EXACT=0 MPI=0 CUDA=0 HDF5=0 PNG=0 CFLAGS=-ffast-math

# Builds that must agree with the main one in every bit. The compilers take turns, and where the
# main one has AVX-512, `hostile-flags` is also the build for AVX2.
VARIANT_gcc-generic := CC=gcc NATIVE=0 MPI=0 CUDA=0
VARIANT_portable := CC=clang NATIVE=0 MPI=0 OPENMP=0 CUDA=0 HDF5=0 PNG=0 CPPFLAGS=-DCLOVER_PORTABLE_LANES
VARIANT_hostile-flags := MPI=0 CUDA=0 LDFLAGS=-Ofast \
  CFLAGS='-Ofast -ffast-math -ffp-contract=fast $(if $(filter x86_64,$(shell uname -m)),-mno-avx512f)'
SLOW_VARIANTS := offload inexact gcc-generic portable hostile-flags

test-builds: test-emulated test-install variant-sanitized

variant-%: FORCE
	+@$(SUBMAKE) -s binary $(VARIANT_$*) BUILD=build/test/$*

test-emulated: clover_leaf
	+@$(SUBMAKE) -s cuda-emulated LENDER=$(BUILD)

# The library's tests use an installed copy of the main build.
test-install: clover_leaf library
	@rm -rf build/test/installed
	+@$(SUBMAKE) -s install PREFIX='$(CURDIR)/build/test/installed' DESTDIR=

UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/test_*.c))
-include $(UNIT_TESTS:=.d)

$(UNIT_TESTS): %: %.o $(filter-out %/main.o,$(OBJECTS))
	$(QUIET)$(DRIVER) $(LINK_FLAGS) -o $@ $^ $(LIBRARIES) -lcmocka

unit-tests: $(UNIT_TESTS)
	@for test in $^; do OMP_NUM_THREADS=2 OMP_WAIT_POLICY=passive $$test || exit 1; done

FUZZ_SECONDS ?= 600
FUZZED := tests/fuzz/fuzz_deck.c src/mesh/shape.c src/solver/settings.c src/report/known_answers.c \
  $(addprefix src/base/,error.c memory.c notes.c numbers.c utf8.c) $(filter-out %_file.c,$(wildcard src/deck/*.c))

build/fuzz/fuzz_deck: $(FUZZED) $(wildcard src/*/*.h)
	@mkdir -p $(@D)/corpus
	$(QUIET)clang -std=c11 -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
	  -Isrc -D_GNU_SOURCE -o $@ $(FUZZED) -lm

fuzz: build/fuzz/fuzz_deck
	$< -max_total_time=$(FUZZ_SECONDS) -max_len=2048 -timeout=10 -verbosity=0 -print_final_stats=1 \
	  -artifact_prefix=build/fuzz/ build/fuzz/corpus tests/deck-cases decks

validate: clover_leaf
	@$(PYTHON) tests/validate.py $(if $(call on,ALL),--all) $(ARGS)

verify: clover_leaf
	@$(PYTHON) tests/verify.py --plots build/verification.png

gallery: clover_leaf
	@$(PYTHON) tests/gallery.py --picture build/gallery.png

demo: clover_leaf
	@mkdir -p build/demo
	cd build/demo && ../../clover_leaf ../../decks/demo.in
	@echo "The pictures are in build/demo"

scaling: clover_leaf
	@$(PYTHON) tools/scaling.py clover.in --out build/scaling $(ARGS)

vector-report: clover_leaf
	@$(PYTHON) benchmarks/vector_report.py

ALL_CODE = $(shell find benchmarks examples include src tests -name '*.[ch]' -o -name '*.cu' -o -name '*.cuh' -o -name '*.cpp')

format:
	@clang-format -i $(ALL_CODE)
	$(PYTHON) -m ruff format -q
	$(PYTHON) -m ruff check -q --fix-only

lint:
	@$(SUBMAKE) $(PARALLEL) lint-text lint-types check-layout tidy

lint-text:
	@clang-format --dry-run -Werror $(ALL_CODE)
	$(PYTHON) -m ruff format -q --check
	$(PYTHON) -m ruff check -q

lint-types:
	$(PYTHON) -m mypy

check-layout: $(OBJECTS)
	@make/check_includes.sh $^

# The CUDA sources are read as the emulated build reads them.
MPI_INCLUDES = $(patsubst -I%,-isystem %,$(filter -I%,$(shell $(C_MPI_COMPILER) -show 2> /dev/null)))
TIDY_C = -std=c11 -fopenmp $(PREPROCESSOR_FLAGS)
TIDY_CXX = -x c++ -std=c++17 -D__CUDACC__ -Isrc -Iinclude -Itests/emulator/include -include cuda_runtime.h

tidy: $(addprefix tidy/,$(filter-out %.h %.cuh,$(ALL_CODE)))

tidy/src/openmp/% tidy/src/fused/% tidy/src/host/%: TIDY_C += -DCLOVER_VECTORS
tidy/src/loops/target_%: TIDY_C += -DCLOVER_ON_DEVICE -DCLOVER_OFFLOAD='"host"' -DCLOVER_OFFLOAD_VENDOR=0

tidy/%: $(BUILD)/build_config.h FORCE
	@clang-tidy --quiet $* -- $(if $(filter %.c,$*),$(TIDY_C),$(TIDY_CXX)) $(TARGET_FLAGS) $(MPI_INCLUDES) 2> /dev/null
