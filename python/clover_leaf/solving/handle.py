"""Owns one clover_solver: one thread calls it at a time, and its failures are raised."""

import ctypes
import os
import threading
import warnings
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from clover_leaf.solving.errors import (
    BadValueError,
    CloverWarning,
    NoSuchFieldError,
    error_from,
    objection_for,
)
from clover_leaf.solving.library import Options, library, text_of

REFUSED = 2


class Handle:
    def __init__(
        self,
        deck: bytes | None,
        options: Options,
        arithmetic: bytes | None,
        communicator: int | None,
    ) -> None:
        self.lock = threading.RLock()
        self.warnings: list[str] = []
        self.is_shared = communicator is not None
        self._why_closed = "the solver is closed"
        self._pointer = ctypes.c_void_p()
        ours, created = ctypes.byref(options), ctypes.byref(self._pointer)
        if communicator is None:
            status = library().clover_create_with_arithmetic(deck, ours, arithmetic, created)
        else:
            status = library().clover_create_fortran_with_arithmetic(
                deck, ours, arithmetic, communicator, created
            )
        self._destroy = weakref.finalize(self, library().clover_destroy, self._pointer)
        # Another thread may still be stepping at exit. The stubs miss that this is a property.
        self._destroy.atexit = False  # type: ignore[misc]
        HANDLES.add(self)
        try:
            self._settle(status)
        except BaseException:
            self.drop()
            raise

    def drop(self) -> None:
        """Waits for no other rank."""
        with self.lock:
            self._destroy()

    def close(self) -> None:
        """Drops it in any case, and raises if another rank is making another call."""
        with self.lock:
            try:
                if self.is_shared and self._destroy.alive and self.ask("agree", None) == REFUSED:
                    self._settle(REFUSED)
            finally:
                self.drop()

    def ask(self, name: str, *arguments: object) -> Any:
        with self.lock:
            if not self._destroy.alive:
                raise BadValueError(self._why_closed)
            return getattr(library(), f"clover_{name}")(self._pointer, *arguments)

    def call(self, name: str, *arguments: object) -> None:
        with self.lock:
            self._settle(self.ask(name, *arguments))

    def _settle(self, status: int) -> None:
        while (warning := self.ask("warning", len(self.warnings))) is not None:
            self.warnings.append(text_of(warning))
            warnings.warn(self.warnings[-1], CloverWarning, stacklevel=4)
        if status != 0:
            raise error_from(text_of(self.ask("error")), status)

    @contextmanager
    def preparing(self) -> Iterator[None]:
        """For the arguments of a call that every rank makes. If any rank's are bad, all raise."""
        try:
            yield
        except (BadValueError, NoSuchFieldError) as error:
            if self.is_shared and self._destroy.alive:
                self.ask("agree", objection_for(error))
            raise

    def check_after_fork(self) -> None:
        if not self.is_shared and self.lock.acquire(blocking=False):
            self.lock.release()
            return
        cause = "has a communicator" if self.is_shared else "was in another thread's use"
        self._why_closed = f"the solver is closed in this forked process, because it {cause}"
        self.lock = threading.RLock()
        self._destroy.detach()


HANDLES: weakref.WeakSet[Handle] = weakref.WeakSet()


def check_all_after_fork() -> None:
    for handle in HANDLES:
        handle.check_after_fork()


os.register_at_fork(after_in_child=check_all_after_fork)
