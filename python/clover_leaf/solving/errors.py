"""What a Solver raises, and warns with."""


class CloverError(Exception):
    """`status` is the library's: 2 for a refusal, 3 for a breakdown, 4 for the system's failure."""

    def __init__(self, message: str, status: int = 2) -> None:
        super().__init__(message)
        self.status = status


class BadValueError(CloverError, ValueError):
    """An argument that cannot be given to the library."""


class NoSuchFieldError(CloverError, KeyError):
    # A KeyError would show its message in quotes.
    __str__ = Exception.__str__


class CloverWarning(UserWarning):
    """A doubt about the deck or the solution."""


# One rank raises these, and the library takes them to the others as text.
SHARED = {kind.__name__: kind for kind in (BadValueError, NoSuchFieldError, KeyboardInterrupt)}


def objection_for(error: BaseException) -> bytes:
    return f"{type(error).__name__}: {error}".encode(errors="replace")


def error_from(message: str, status: int) -> BaseException:
    kind, _, cause = message.partition(": ")
    return SHARED[kind](cause) if kind in SHARED else CloverError(message, status)
