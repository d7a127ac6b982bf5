"""Builds against MPIs that differ from this one, which small stand-ins imitate."""

import shutil

from support.making import shell
from support.running import ROOT

MPICC = shutil.which("mpicc")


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
    (tmp_path / "mpi.h").write_text("""#pragma once
#include_next <mpi.h>
#undef MPI_ABI_VERSION
#define MPI_ABI_VERSION 1
#undef MPI_Comm_f2c
#pragma GCC poison MPI_Comm_f2c MPI_Comm_c2f MPI_Fint
MPI_Comm MPI_Comm_fromint(int comm);
""")
    flags = f"-std=c11 -D_GNU_SOURCE -I{tmp_path} -I{ROOT}/src"
    mpi = "$(mpicc -show | grep -o -- '-I[^ ]*')"
    shell(f"cc {flags} {mpi} -c {ROOT}/src/comm/*_mpi.c", tmp_path)
    assert "U MPI_Comm_fromint" in shell("nm *.o", tmp_path).stdout
