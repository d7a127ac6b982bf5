"""Lets Ctrl-C stop all the ranks after the same step, whichever of them hears it first."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def deferred_interrupts(is_wanted: bool) -> Iterator[list[int]]:
    """Gives a list, to which Ctrl-C adds in place of raising. It raises at the end."""
    heard: list[int] = []
    defers = (
        is_wanted
        and threading.current_thread() is threading.main_thread()
        and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    )
    if defers:
        signal.signal(signal.SIGINT, lambda number, _: heard.append(number))
    try:
        yield heard
    finally:
        if defers:
            signal.signal(signal.SIGINT, signal.default_int_handler)
    if heard:
        raise KeyboardInterrupt
