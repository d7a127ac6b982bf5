"""Libraries that stand in for a part of the system, through LD_PRELOAD."""

import atexit
import os
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

SOURCES = Path(__file__).resolve().parents[1] / "shims"


def shim(name, folder):
    """Builds tests/shims/NAME.c, and gives the library's path."""
    library, source = folder / f"{name}.so", SOURCES / f"{name}.c"
    compiler = os.environ.get("C_MPI_COMPILER", "mpicc") if "mpi" in name else "cc"
    subprocess.run(
        [compiler, "-D_GNU_SOURCE", "-shared", "-fPIC", "-o", library, source, "-lm"], check=True
    )
    return library


@cache
def yielding():
    """Variables that spare a launch of several ranks most of its spinning."""
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder)
    return {"LD_PRELOAD": shim("yielding", folder), "ASAN_OPTIONS": "verify_asan_link_order=0"}
