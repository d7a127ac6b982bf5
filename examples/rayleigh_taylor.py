#!/usr/bin/env python3
"""The growth of a small wave under heavy gas, beside linear theory.

Between walls at y = 0 and 1 the density rises as exp(y / SCALE). For an incompressible fluid Lord
Rayleigh found the growing mode exactly. A high pressure makes the gas nearly so.
"""

import argparse

import numpy as np

from clover_leaf import Solver

GRAVITY, SCALE, PRESSURE, WIDTH = 1.0, 1.0, 100.0, 1.0
K = 2 * np.pi / WIDTH
THEORY = float(K * np.sqrt(GRAVITY / SCALE / (K**2 + np.pi**2 + 1 / (2 * SCALE) ** 2)))


def growth_rate(cells: int, scheme: str = "scheme=accurate") -> float:
    with Solver(f"""*clover
        state 1 density=1 pressure={PRESSURE}
        x_cells={cells} y_cells={cells} xmax={WIDTH} ymax=1 x_boundary=periodic
        y_gravity={-GRAVITY} initial_timestep=1e-4 {scheme}""") as solver:
        x, y = np.meshgrid(*solver.coordinates("density"))
        solver["density"] = np.exp(y / SCALE)
        solver["pressure"] = PRESSURE - GRAVITY * SCALE * (np.exp(y / SCALE) - 1)
        x, y = np.meshgrid(*solver.coordinates("yvel"))
        envelope = 1e-5 * np.exp(-y / (2 * SCALE))
        rise = envelope * np.sin(np.pi * y) * np.cos(K * x)
        slope = envelope * (np.pi * np.cos(np.pi * y) - np.sin(np.pi * y) / (2 * SCALE))
        solver["yvel"] = rise
        solver["xvel"] = -slope * np.sin(K * x) / K

        # Only the velocity is seeded, so a decaying mode starts as large. By time 4 it is gone.
        amplitudes = []
        for time in 4, 5:
            solver.advance_to(time)
            amplitudes.append(np.sum((solver["yvel"] * rise)[:, :-1]))
    return float(np.log(amplitudes[1] / amplitudes[0]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cells", type=int, nargs="?", default=64, help="on each side")
    found = growth_rate(parser.parse_args().cells)
    print(f"growth rate {found:.5f}, {found / THEORY - 1:+.2%} from linear theory's {THEORY:.5f}")


if __name__ == "__main__":
    main()
