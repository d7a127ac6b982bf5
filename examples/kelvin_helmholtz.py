#!/usr/bin/env python3
"""The Kelvin-Helmholtz problem of McNally, Lyra and Passy (2012, arXiv:1111.1764)."""

import argparse

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from clover_leaf import Solver

PUBLISHED_MODE = 0.14795  # at time 1.5

Array = NDArray[np.float64]


def distance_from_interface(y: Array) -> Array:
    return np.minimum(abs(y - 0.25), abs(y - 0.75))


def layered(y: Array, inside: float, outside: float) -> Array:
    ramp = (inside - outside) / 2 * np.exp(-distance_from_interface(y) / 0.025)
    return np.where(abs(y - 0.5) < 0.25, inside - ramp, outside + ramp)


def shear_layers(cells: int, scheme: str = "scheme=accurate") -> Solver:
    solver = Solver(f"""*clover
        state 1 density=1 pressure=2.5
        x_cells={cells} y_cells={cells} xmax=1 ymax=1 x_boundary=periodic y_boundary=periodic
        gamma={5 / 3} initial_timestep=1e-3 {scheme}""")
    x, y = np.meshgrid(*solver.coordinates("density"))
    solver["density"] = layered(y, 2, 1)
    solver["pressure"] = 2.5
    x, y = np.meshgrid(*solver.coordinates("xvel"))
    solver["xvel"] = layered(y, -0.5, 0.5)
    solver["yvel"] = 0.01 * np.sin(4 * np.pi * x)
    return solver


def mode(solver: Solver) -> float:
    """The amplitude of the seeded wave, near the interfaces. The last nodes repeat the first."""
    x, y = (each[:-1, :-1] for each in np.meshgrid(*solver.coordinates("yvel")))
    weight = np.exp(-4 * np.pi * distance_from_interface(y))
    wave = np.sum(solver["yvel"][:-1, :-1] * weight * np.exp(4j * np.pi * x))
    return float(2 * abs(wave) / weight.sum())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cells", type=int, nargs="?", default=256, help="on each side")
    parser.add_argument("--picture", metavar="FILE", help="draw the final density")
    options = parser.parse_args()
    with shear_layers(options.cells) as solver:
        solver.advance_to(1.5)
        found = mode(solver)
        print(f"mode {found:.5f}, {found / PUBLISHED_MODE - 1:+.2%} from the published value")
        if options.picture:
            figure = Figure()
            figure.subplots().imshow(solver["density"], origin="lower", extent=(0, 1, 0, 1))
            figure.savefig(options.picture)


if __name__ == "__main__":
    main()
