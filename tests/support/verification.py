"""The schemes that `make verify` compares, and what its problems share."""

import math

from .package import clover_leaf

# A problem's `scheme` is one of these, and goes into its deck.
SCHEMES = {
    "CloverLeaf's": "scheme=cloverleaf sealed_walls",
    "with conserve_energy": "scheme=cloverleaf sealed_walls conserve_energy",
    "Accurate": "scheme=accurate",
}
PLAIN, CONSERVING, ACCURATE = SCHEMES.values()
TORUS = "xmax=1 ymax=1 x_boundary=periodic y_boundary=periodic"


def solver_of(scheme, deck):
    return clover_leaf.Solver(f"*clover\n{scheme}\n{deck}")


def total_energy(solver):
    summary = solver.summary()
    return summary.internal_energy + summary.kinetic_energy


def order(error, scheme, cells):
    """Of convergence, from half as many cells."""
    return math.log2(error(scheme, cells // 2) / error(scheme, cells))
