"""CloverLeaf from Python. The tools need neither NumPy nor the library, so those load on demand."""

from typing import TYPE_CHECKING

from clover_leaf.solving.errors import CloverError, CloverWarning

if TYPE_CHECKING:
    from clover_leaf.solving.library import Summary
    from clover_leaf.solving.solver import Solver, Tracers

    __version__: str

__all__ = ["CloverError", "CloverWarning", "Solver", "Summary", "Tracers"]


def __getattr__(name: str) -> object:
    if name == "__version__":
        from clover_leaf.solving.library import library, text_of

        return text_of(library().clover_version())
    if name in __all__:
        from clover_leaf.solving import solver

        return getattr(solver, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
