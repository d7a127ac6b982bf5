#!/usr/bin/env python3
"""An isentropic vortex drifts over a periodic square, and should keep its shape.

The flow is smooth and its exact solution is known, so its error shows a scheme's order.
"""

import argparse

import numpy as np
from numpy.typing import NDArray

from clover_leaf import Solver

GAMMA, STRENGTH, DRIFT, END_TIME = 1.4, 5.0, (1.0, 0.5), 2.0


def exact(solver: Solver, name: str) -> NDArray[np.float64]:
    """A field at the solver's time, on the cells or the nodes that hold it."""
    places = zip(np.meshgrid(*solver.coordinates(name)), DRIFT, strict=True)
    x, y = ((place - speed * solver.time + 5) % 10 - 5 for place, speed in places)
    spin = STRENGTH / (2 * np.pi) * np.exp((1 - x**2 - y**2) / 2)
    temperature = 1 - (GAMMA - 1) / (2 * GAMMA) * spin**2
    fields = {
        "density": temperature ** (1 / (GAMMA - 1)),
        "energy": temperature / (GAMMA - 1),
        "xvel": DRIFT[0] - spin * y,
        "yvel": DRIFT[1] + spin * x,
    }
    return np.asarray(fields[name])


def drifted(cells: int, scheme: str = "scheme=accurate") -> Solver:
    solver = Solver(f"""*clover
        state 1 density=1 pressure=1
        x_cells={cells} y_cells={cells} xmin=-5 xmax=5 ymin=-5 ymax=5
        x_boundary=periodic y_boundary=periodic gamma={GAMMA} {scheme}""")
    for name in "density", "energy", "xvel", "yvel":
        solver[name] = exact(solver, name)
    solver.advance_to(END_TIME)
    return solver


def mean_error(cells: int, scheme: str = "scheme=accurate") -> float:
    with drifted(cells, scheme) as solver:
        return float(np.mean(abs(solver["density"] - exact(solver, "density"))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cells", type=int, nargs="?", default=256, help="on each side")
    parser.add_argument("--scheme", choices=["accurate", "cloverleaf"], default="accurate")
    options = parser.parse_args()
    half, scheme = options.cells // 2, f"scheme={options.scheme}"
    coarse, fine = mean_error(half, scheme), mean_error(options.cells, scheme)
    order = np.log(coarse / fine) / np.log(options.cells / half)
    print(f"order {order:.1f}: the mean error in density falls from {coarse:.2e} to {fine:.2e}")


if __name__ == "__main__":
    main()
