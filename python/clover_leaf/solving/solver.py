"""A solver of the C library, with NumPy arrays. docs/python.md shows it in use."""

import ctypes
import os
import sys
import threading
import warnings
import weakref
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from clover_leaf.solving.arguments import c_text, communicator_handle, field_number, field_values
from clover_leaf.solving.errors import BadValueError, CloverError, CloverWarning
from clover_leaf.solving.interrupts import shared_interrupts
from clover_leaf.solving.library import CSummary, Options, Summary, library, text_of

# A long call comes back to Python this often, for Ctrl-C and for progress.
STRETCH_SECONDS = 0.2

Progress = bool | Callable[["Solver"], object]


class Tracers(NamedTuple):
    id: NDArray[np.int64]
    x: NDArray[np.float64]
    y: NDArray[np.float64]


class Solver:
    """Solves the problem in a deck's text. With `comm`, every rank makes each call."""

    def __init__(
        self,
        deck: str,
        *,
        backend: str | None = None,
        schedule: str | None = None,
        device: str | int | None = None,
        comm: Any = None,
    ) -> None:
        text = c_text(deck, "the deck")
        choices = [backend, schedule, device]
        options = Options(None, *(c if c is None else c_text(str(c), "an option") for c in choices))
        self._lock = threading.RLock()
        self._handle = ctypes.c_void_p()
        self._comm: Any = None
        self._warnings: list[str] = []
        ours, created = ctypes.byref(options), ctypes.byref(self._handle)
        if comm is None:
            status = library().clover_create(text, ours, created)
        else:
            status = library().clover_create_fortran(text, ours, communicator_handle(comm), created)
        self._destroy = weakref.finalize(self, library().clover_destroy, self._handle)
        # Another thread may still be stepping at exit. The stubs miss that this is a property.
        self._destroy.atexit = False  # type: ignore[misc]
        try:
            self._settle(status)
        except BaseException:
            self.close()
            raise
        if comm is not None:
            self._comm = comm.Dup()  # the caller may free its own
        self._ask("limit_wall_time", STRETCH_SECONDS)

    def close(self) -> None:
        with self._lock:
            self._destroy()
            comm, self._comm = self._comm, None
        if comm is not None and not sys.modules["mpi4py.MPI"].Is_finalized():
            comm.Free()

    def __enter__(self) -> "Solver":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _ask(self, name: str, *arguments: object) -> Any:
        with self._lock:
            if not self._destroy.alive:
                raise BadValueError("the solver is closed")
            return getattr(library(), f"clover_{name}")(self._handle, *arguments)

    def _call(self, name: str, *arguments: object) -> None:
        with self._lock:
            self._settle(self._ask(name, *arguments))

    def _settle(self, status: int) -> None:
        while (warning := self._ask("warning", len(self._warnings))) is not None:
            self._warnings.append(text_of(warning))
            warnings.warn(self._warnings[-1], CloverWarning, stacklevel=3)
        if status != 0:
            raise CloverError(text_of(self._ask("error")), status)

    @property
    def warnings(self) -> list[str]:
        return list(self._warnings)

    @property
    def steps(self) -> int:
        return int(self._ask("current_step"))

    @property
    def time(self) -> float:
        return float(self._ask("current_time"))

    @property
    def dt(self) -> float:
        """That of the last step, before any shortening."""
        return float(self._ask("current_dt"))

    @property
    def finished(self) -> bool:
        """Whether the deck's end has been reached, or the solver has failed."""
        return bool(self._ask("is_finished"))

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and columns of cells in the whole mesh."""
        return self._ask("y_cells"), self._ask("x_cells")

    def step(self) -> None:
        self._call("step")

    def run(self, progress: Progress = False) -> None:
        """Steps to the deck's end. `progress` is True, or a function to be given the solver."""
        self._drive(lambda: self.finished, progress, "run")

    def advance_to(self, time: float, progress: Progress = False) -> None:
        """Steps to that time exactly, even past the deck's end."""
        goal = float(time)
        self._drive(lambda: self.time >= goal, progress, "advance_to", goal)

    def _drive(self, is_done: Callable[[], bool], progress: Progress, *call: Any) -> None:
        prints = progress is True and (self._comm is None or self._comm.rank == 0)
        try:
            with shared_interrupts(self._comm) as check_interrupts:
                while True:
                    self._call(*call)
                    if callable(progress):
                        progress(self)
                    elif prints:
                        line = f"\rstep {self.steps}, time {self.time:<12.6g}"
                        print(line, end="", file=sys.stderr, flush=True)
                    check_interrupts()
                    if is_done():
                        return
        finally:
            if prints:
                print(file=sys.stderr)

    def save(self, path: str | os.PathLike[str]) -> None:
        self._call("save", c_text(os.fsencode(path), "the path"))

    def restore(self, path: str | os.PathLike[str]) -> None:
        self._call("restore", c_text(os.fsencode(path), "the path"))

    def summary(self) -> Summary:
        found = CSummary()
        self._call("get_summary", ctypes.byref(found))
        return Summary(*(getattr(found, name) for name in Summary._fields))

    def digest(self) -> str:
        found = ctypes.c_uint64()
        self._call("get_digest", ctypes.byref(found))
        return f"{found.value:016x}"

    def extent(self, name: str) -> tuple[slice, slice]:
        """Where this rank's part of a field lies in the whole: its rows and its columns."""
        part = self._ask("get_extent", field_number(name))
        return (
            slice(part.first_j, part.first_j + part.rows),
            slice(part.first_i, part.first_i + part.columns),
        )

    def coordinates(self, name: str) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The x of each column of a field, and the y of each row."""
        field, (rows, columns) = field_number(name), self.extent(name)
        return (
            np.array([self._ask("x", field, i) for i in range(columns.start, columns.stop)]),
            np.array([self._ask("y", field, j) for j in range(rows.start, rows.stop)]),
        )

    def _shape_of(self, name: str) -> tuple[int, int]:
        part = self._ask("get_extent", field_number(name))
        return part.rows, part.columns

    def _copy(self, verb: str, name: str, address: int | None) -> None:
        if name == "pressure":
            self._call(f"{verb}_pressure", address)
        else:
            self._call(f"{verb}_field", field_number(name), address)

    def __getitem__(self, name: str) -> NDArray[np.float64]:
        """A copy, as [row, column]. It is read-only, because a change to it would be lost."""
        values = np.empty(self._shape_of(name))
        self._copy("get", name, values.ctypes.data)
        values.flags.writeable = False
        return values

    def __setitem__(self, name: str, given: ArrayLike) -> None:
        shape = self._shape_of(name)
        try:
            values, complaint = field_values(name, given, shape), None
        except BadValueError as error:
            complaint = str(error)
        if self._comm is not None:
            complaint = next(filter(None, self._comm.allgather(complaint)), None)
        if complaint:
            raise BadValueError(complaint)
        self._copy("set", name, values.ctypes.data)

    def tracers(self) -> Tracers:
        """Those in this rank's cells, in order of id."""
        with self._lock:
            count = self._ask("count_tracers")
            ids, x, y = np.empty(count, np.int64), np.empty(count), np.empty(count)
            self._call("get_tracers", ids.ctypes.data, x.ctypes.data, y.ctypes.data)
        order = np.argsort(ids)
        return Tracers(ids[order], x[order], y[order])
