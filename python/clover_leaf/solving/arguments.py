"""Turns a caller's values into the library's, or says why they will not do."""

import functools
import os
import re
import sys
from itertools import count, takewhile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from clover_leaf.solving.errors import BadValueError, CloverError, NoSuchFieldError
from clover_leaf.solving.library import library, text_of


@functools.cache
def fields() -> dict[str, int]:
    """The library's numbers for them. The pressure lies where the energy does."""
    names = takewhile(bool, map(library().clover_field_name, count()))
    numbers = {text_of(name): number for number, name in enumerate(names)}
    return numbers | {"pressure": numbers["energy"]}


def field_number(name: str) -> int:
    if not isinstance(name, str) or name not in fields():
        raise NoSuchFieldError(f"there is no field {name!r}; there are {', '.join(fields())}")
    return fields()[name]


def c_text(text: str | bytes, what: str) -> bytes:
    if not isinstance(text, str | bytes):
        raise BadValueError(f"{what} must be text, not {type(text).__name__}")
    encoded = text.encode(errors="surrogateescape") if isinstance(text, str) else text
    if b"\0" in encoded:
        raise BadValueError(f"{what} has a NUL character")
    return encoded


def c_path(path: str | os.PathLike[str]) -> bytes:
    if not isinstance(path, str | bytes | os.PathLike):
        raise BadValueError(f"the path must be text or a Path, not {type(path).__name__}")
    return c_text(os.fsencode(path), "the path")


def deck_text(deck: str | os.PathLike[str]) -> bytes:
    """A deck's text has a *clover line, so a single line without that is a file's name."""
    if not isinstance(deck, os.PathLike):
        text = c_text(deck, "the deck")
        if not text or b"\n" in text or b"*clover" in text.lower():
            return text
    path = os.fsdecode(c_path(deck))
    try:
        return c_text(Path(path).read_bytes(), f"the deck {path}")
    except OSError as error:
        raise BadValueError(f"cannot read the deck {path}: {error.strerror}") from error


def field_values(name: str, given: ArrayLike, shape: tuple[int, int]) -> NDArray[np.float64]:
    """One number fills the field. Nothing else is broadcast, for a row and a column look alike."""
    try:
        array = np.asarray(given)
    except ValueError as error:
        raise BadValueError(f"{name} needs an array of shape {shape}: {error}") from error
    if array.dtype.kind not in "biuf":
        raise BadValueError(f"{name} needs real numbers, not {array.dtype}")
    if array.shape not in (shape, ()):
        raise BadValueError(f"{name} needs the shape {shape}, as [row, column], not {array.shape}")
    if np.ma.is_masked(given):
        raise BadValueError(f"{name} has masked values")
    values: NDArray[np.float64] = np.require(np.broadcast_to(array, shape), np.float64, ["C", "A"])
    if not np.isfinite(values).all():
        row, column = np.argwhere(~np.isfinite(values))[0]
        raise BadValueError(f"{name}[{row}, {column}] is {values[row, column]}, and must be finite")
    return values


def communicator_handle(comm: Any) -> int:
    mpi = sys.modules.get("mpi4py.MPI")
    if mpi is None or not isinstance(comm, mpi.Comm):
        raise BadValueError(f"comm needs an mpi4py communicator, not {type(comm).__name__}")
    ours = library().clover_mpi_version()
    theirs = re.split(r"[,\n\0]", mpi.Get_library_version())[0].split()
    if ours is None or text_of(ours).split() != theirs:
        raise CloverError(
            f"mpi4py runs on {' '.join(theirs)}, but clover_leaf was built "
            f"{'for ' + ' '.join(text_of(ours).split()) if ours else 'without MPI'}; "
            "install both with the same mpicc on the PATH"
        )
    if not mpi.Is_initialized() or mpi.Is_finalized():
        raise CloverError("MPI has not been initialised, or has been finalised")
    return int(comm.py2f())
