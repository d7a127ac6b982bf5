"""A solver of the C library, with NumPy arrays. docs/python.md shows it in use."""

import ctypes
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from clover_leaf.solving.arguments import (
    c_path,
    c_text,
    communicator_handle,
    deck_text,
    field_number,
    field_values,
)
from clover_leaf.solving.errors import BadValueError, CloverError, objection_for
from clover_leaf.solving.handle import Handle
from clover_leaf.solving.interrupts import deferred_interrupts
from clover_leaf.solving.library import CSummary, Options, Summary, text_of

# A long call comes back to Python this often, for Ctrl-C and for progress.
STRETCH_SECONDS = 0.2

Progress = bool | Callable[["Solver"], object]


class Tracers(NamedTuple):
    id: NDArray[np.int64]
    x: NDArray[np.float64]
    y: NDArray[np.float64]


def call_for(verb: str, name: str) -> tuple[Any, ...]:
    return (f"{verb}_pressure",) if name == "pressure" else (f"{verb}_field", field_number(name))


class Solver:
    """Solves the problem in a deck's text or file. With `comm`, every rank makes each call."""

    def __init__(
        self,
        deck: str | os.PathLike[str],
        *,
        backend: str | None = None,
        schedule: str | None = None,
        arithmetic: str | None = None,
        device: str | int | None = None,
        comm: Any = None,
    ) -> None:
        communicator = None if comm is None else communicator_handle(comm)
        try:
            text = deck_text(deck)
            choices = [backend, schedule, device, arithmetic]
            named = [c if c is None else c_text(str(c), "an option") for c in choices]
        except BadValueError:
            if comm is not None:  # the other ranks must be refused too
                with suppress(CloverError):
                    Handle(None, Options(), None, communicator)
            raise
        self._handle = Handle(text, Options(None, *named[:-1]), named[-1], communicator)
        self._ask, self._call = self._handle.ask, self._handle.call
        self._is_first_rank = comm is None or comm.rank == 0
        self._ask("limit_wall_time", STRETCH_SECONDS)

    def close(self) -> None:
        self._handle.close()

    def __enter__(self) -> "Solver":
        return self

    def __exit__(self, kind: type[BaseException] | None, *details: object) -> None:
        if kind is None:
            self.close()
        else:  # perhaps on this rank alone
            self._handle.drop()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Solver cannot be copied or pickled; save() it, and restore() another")

    @property
    def warnings(self) -> list[str]:
        return list(self._handle.warnings)

    @property
    def scheme(self) -> str:
        """Either "cloverleaf" or "accurate". It is empty once the solver has failed for good."""
        return text_of(self._ask("scheme") or b"")

    @property
    def arithmetic(self) -> str:
        """Either "exact" or "fast", which the accurate scheme never is."""
        return text_of(self._ask("arithmetic") or b"")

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
        prints = progress is True and self._is_first_rank
        is_shared = self._handle.is_shared
        try:
            with deferred_interrupts(is_shared) as heard:
                while True:
                    self._call(*call)
                    if callable(progress):
                        progress(self)
                    elif prints:
                        line = f"\rstep {self.steps}, time {self.time:<12.6g}"
                        print(line, end="", file=sys.stderr, flush=True)
                    if is_shared:
                        self._call("agree", objection_for(KeyboardInterrupt()) if heard else None)
                    if is_done():
                        return
        finally:
            if prints:
                print(file=sys.stderr)

    def save(self, path: str | os.PathLike[str]) -> None:
        with self._handle.preparing():
            name = c_path(path)
        self._call("save", name)

    def restore(self, path: str | os.PathLike[str]) -> None:
        """It also undoes a breakdown."""
        with self._handle.preparing():
            name = c_path(path)
        self._call("restore", name)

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

    def __getitem__(self, name: str) -> NDArray[np.float64]:
        """A copy, as [row, column]. It is read-only, because a change to it would be lost."""
        with self._handle.preparing():
            values = np.empty(self._shape_of(name))
        self._call(*call_for("get", name), values.ctypes.data)
        values.flags.writeable = False
        return values

    def __setitem__(self, name: str, given: ArrayLike) -> None:
        with self._handle.preparing():
            values = field_values(name, given, self._shape_of(name))
        self._call(*call_for("set", name), values.ctypes.data)

    def tracers(self) -> Tracers:
        """Those in this rank's cells, in order of id."""
        with self._handle.lock:
            count = self._ask("count_tracers")
            ids, x, y = np.empty(count, np.int64), np.empty(count), np.empty(count)
            self._call("get_tracers", ids.ctypes.data, x.ctypes.data, y.ctypes.data)
        order = np.argsort(ids)
        return Tracers(ids[order], x[order], y[order])
