"""clover.h, for ctypes, which releases the GIL in every call."""

import ctypes
import functools
import os
from ctypes import c_char_p, c_double, c_int, c_int64, c_void_p
from typing import NamedTuple

from clover_leaf.solving.builds import best_build
from clover_leaf.solving.errors import CloverError


class Summary(NamedTuple):
    """CloverLeaf's field summary, over the whole mesh."""

    step: int
    time: float
    volume: float
    mass: float
    density: float
    pressure: float
    internal_energy: float
    kinetic_energy: float
    total_energy: float


class CSummary(ctypes.Structure):
    _fields_ = tuple((name, c_int if name == "step" else c_double) for name in Summary._fields)


class Options(ctypes.Structure):
    _fields_ = tuple((name, c_char_p) for name in ["communicator", "backend", "schedule", "device"])


class Extent(ctypes.Structure):
    _fields_ = tuple((name, c_int) for name in ["first_i", "first_j", "columns", "rows"])


# The result, and then the arguments.
SIGNATURES: dict[str, tuple[type | None, ...]] = {
    "create": (c_int, c_char_p, c_void_p, c_void_p),
    "create_fortran": (c_int, c_char_p, c_void_p, c_int, c_void_p),
    "create_with_arithmetic": (c_int, c_char_p, c_void_p, c_char_p, c_void_p),
    "create_fortran_with_arithmetic": (c_int, c_char_p, c_void_p, c_char_p, c_int, c_void_p),
    "destroy": (None, c_void_p),
    "agree": (c_int, c_void_p, c_char_p),
    "version": (c_char_p,),
    "mpi_version": (c_char_p,),
    "scheme": (c_char_p, c_void_p),
    "arithmetic": (c_char_p, c_void_p),
    "error": (c_char_p, c_void_p),
    "warning": (c_char_p, c_void_p, c_int),
    "step": (c_int, c_void_p),
    "run": (c_int, c_void_p),
    "advance_to": (c_int, c_void_p, c_double),
    "limit_wall_time": (None, c_void_p, c_double),
    "is_finished": (c_int, c_void_p),
    "current_step": (c_int, c_void_p),
    "current_time": (c_double, c_void_p),
    "current_dt": (c_double, c_void_p),
    "save": (c_int, c_void_p, c_char_p),
    "restore": (c_int, c_void_p, c_char_p),
    "get_summary": (c_int, c_void_p, c_void_p),
    "get_digest": (c_int, c_void_p, c_void_p),
    "find_field": (c_int, c_char_p),
    "field_name": (c_char_p, c_int),
    "x_cells": (c_int, c_void_p),
    "y_cells": (c_int, c_void_p),
    "get_extent": (Extent, c_void_p, c_int),
    "x": (c_double, c_void_p, c_int, c_int),
    "y": (c_double, c_void_p, c_int, c_int),
    "get_field": (c_int, c_void_p, c_int, c_void_p),
    "set_field": (c_int, c_void_p, c_int, c_void_p),
    "get_pressure": (c_int, c_void_p, c_void_p),
    "set_pressure": (c_int, c_void_p, c_void_p),
    "count_tracers": (c_int64, c_void_p),
    "get_tracers": (c_int, c_void_p, c_void_p, c_void_p, c_void_p),
}


@functools.cache
def library() -> ctypes.CDLL:
    try:
        loaded = ctypes.CDLL(str(best_build() / "libclover.so.0"))
    except OSError as error:
        raise CloverError(
            f"cannot load the solver: {error}. In a checkout, run `make python`", 4
        ) from error
    for name, (result, *arguments) in SIGNATURES.items():
        function = getattr(loaded, f"clover_{name}")
        function.restype, function.argtypes = result, arguments
    # A forked child, as multiprocessing makes, would wait for ever for its parent's OpenMP threads.
    if hasattr(loaded, "omp_pause_resource_all"):
        softly = 1
        os.register_at_fork(before=lambda: loaded.omp_pause_resource_all(softly))
    return loaded


def text_of(message: bytes) -> str:
    return message.decode(errors="replace")
