"""Libraries that stand in for a part of the system, through LD_PRELOAD."""

import os
import subprocess

from .running import ROOT


def shim(name, folder):
    """Builds tests/shims/NAME.c, and gives the library's path."""
    library, source = folder / f"{name}.so", ROOT / "tests/shims" / f"{name}.c"
    compiler = os.environ.get("C_MPI_COMPILER", "mpicc") if "mpi" in name else "cc"
    subprocess.run(
        [compiler, "-D_GNU_SOURCE", "-shared", "-fPIC", "-o", library, source, "-lm"], check=True
    )
    return library
