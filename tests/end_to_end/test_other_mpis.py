"""Builds against MPIs that differ from this one, which small stand-ins imitate."""

import filecmp
import re
import shutil

import pytest
from support.making import shell
from support.running import ROOT, output_of

MPICC = shutil.which("mpicc")
INSTALLED = ROOT / "build/test/installed/lib"
OTHER_ABI = ROOT / "tests/library/other_abi.c"
STANDARD_HEADER = """#pragma once
#include_next <mpi.h>
#undef MPI_ABI_VERSION
#define MPI_ABI_VERSION 1
#undef MPI_Comm_f2c
#pragma GCC poison MPI_Comm_f2c MPI_Comm_c2f MPI_Fint
MPI_Comm MPI_Comm_fromint(int comm);
int PMPI_Abi_get_version(int *major, int *minor);
"""


def test_a_wrapper_whose_own_compiler_is_missing_is_given_cc(tmp_path):
    wrapper = tmp_path / "mpicc"
    wrapper.write_text(
        f'#!/bin/sh\nc=${{OMPI_CC:-x86_64-conda-cc}}\nMPICH_CC=$c OMPI_CC=$c exec {MPICC} "$@"\n'
    )
    wrapper.chmod(0o755)
    info = f"PATH={tmp_path}:$PATH make info CUDA=0 HDF5=0 PNG=0 NATIVE=0"
    assert "MPI       yes" in shell(info, ROOT).stdout
    # A compiler that the user chose is not passed over.
    assert "MPI       no" in shell(f"OMPI_CC=not-here {info}", ROOT).stdout


def test_the_standard_abi_has_no_fortran_conversions(tmp_path):
    (tmp_path / "mpi.h").write_text(STANDARD_HEADER)
    flags = f"-std=c11 -D_GNU_SOURCE -I{tmp_path} -I{ROOT}/src"
    mpi = "$(mpicc -show | grep -o -- '-I[^ ]*')"
    shell(f"cc {flags} {mpi} -c {ROOT}/src/comm/*_mpi.c", tmp_path)
    assert "U MPI_Comm_fromint" in shell("nm *.o", tmp_path).stdout


def library_with(variables, own_source, folder):
    """Compiles little, for it takes the other objects from the main build."""
    built = ROOT.glob("build/*/libclover.so.0")
    main = next(path for path in built if filecmp.cmp(path, INSTALLED / path.name))
    borrowing = f"LENDER={main.parent} OWN_SOURCES={own_source}"
    shell(f"make -j1 library CUDA=0 BUILD={folder} {borrowing} {variables}", ROOT)
    return folder


def lines_of(host, library, folder):
    linking = f"-rdynamic {library}/libclover.so.0 -Wl,-rpath,{library}"
    shell(f"cc -I{ROOT}/include {host} {linking}", folder)
    return output_of(folder / "a.out", folder=folder).splitlines()


def test_a_host_on_the_standard_abi_is_refused_by_a_native_library(tmp_path):
    lines = lines_of(f"-DABI_VERSION=1 {OTHER_ABI}", INSTALLED, tmp_path)
    assert [bool(re.match("2 .* with the standard ABI, ", line)) for line in lines] == [True] * 4


@pytest.mark.slow
def test_a_native_host_is_refused_by_a_library_on_the_standard_abi(tmp_path):
    (tmp_path / "mpi.h").write_text(STANDARD_HEADER)
    (tmp_path / "abi.c").write_text(
        "int MPI_Comm_fromint(int comm) { __builtin_trap(); }\n"
        "int PMPI_Abi_get_version(int *major, int *minor) { *major = *minor = 1; return 0; }\n"
    )
    shell("cc -shared -fPIC abi.c -o abi.so", tmp_path)
    variables = f"CPPFLAGS=-I{tmp_path} LDLIBS={tmp_path}/abi.so"
    library = library_with(variables, "src/comm/communicators_mpi.c", tmp_path / "build")
    for version in ["-DABI_VERSION=-1", ""]:
        lines = lines_of(f"{version} {OTHER_ABI}", library, tmp_path)
        assert [bool(re.match("2 .* with its own ABI, ", line)) for line in lines] == [True] * 4


@pytest.mark.slow
def test_a_library_without_hdf5_says_which_hdf5_it_needs(tmp_path):
    library = library_with("HDF5=0", "src/fields/checkpoint_absent.c", tmp_path / "build")
    (tmp_path / "save.c").write_text(r"""#include "clover.h"
#include <stdio.h>
int main(void) {
  clover_solver *solver;
  clover_create("*clover\nstate 1 density=1 energy=1", NULL, &solver);
  printf("%d ", (int)clover_save(solver, "c.h5"));
  puts(clover_error(solver));
}
""")
    [save] = lines_of("save.c", library, tmp_path)
    assert re.match("2 checkpoints need HDF5.* parallel HDF5 built for the same MPI", save)
    assert "install it" not in save
