"""Lets Ctrl-C stop all the ranks after the same step, whichever of them hears it first."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def shared_interrupts(comm: Any) -> Iterator[Callable[[], None]]:
    """Gives a check for every rank to make. A process that is alone is interrupted as usual."""
    heard: list[int] = []

    def check() -> None:
        if comm is not None and comm.allreduce(len(heard)):
            heard.clear()
            raise KeyboardInterrupt

    defers = (
        comm is not None
        and threading.current_thread() is threading.main_thread()
        and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    )
    if defers:
        signal.signal(signal.SIGINT, lambda number, _: heard.append(number))
    try:
        yield check
    finally:
        if defers:
            signal.signal(signal.SIGINT, signal.default_int_handler)
    if heard:
        raise KeyboardInterrupt
