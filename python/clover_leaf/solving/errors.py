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
