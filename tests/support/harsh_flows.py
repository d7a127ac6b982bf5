"""Problems that are likely to break a scheme down."""

import math
import random
from dataclasses import dataclass
from functools import cache

from .package import clover_leaf
from .verification import solver_of


@dataclass
class Jet:
    inlet_error: float
    least_energy: float


@cache
def fast_jet(scheme, cells=160):
    """Half of a jet at Mach 2000, beside a wall."""
    deck = f"""state 1 density=0.5 pressure=0.4127
        state 2 density=5 pressure=0.4127 xvel=800 geometry=rectangle \\
          xmin=-1 xmax=0 ymin=-1 ymax=0.05
        x_cells={cells} y_cells={cells // 4} xmax=1 ymax=0.25 gamma={5 / 3} end_time=1e-3
        left_boundary=inflow right_boundary=outflow top_boundary=outflow"""
    with solver_of(scheme, deck) as solver:
        least = math.inf
        while not solver.finished:
            solver.step()
            least = min(least, solver["energy"].min())
        errors = [solver["xvel"][0, 0] / 800 - 1, solver["density"][0, 0] / 5 - 1]
        return Jet(max(map(abs, errors)), least)


def random_deck(chance):
    """Its densities and energies span six decades."""

    def gas():
        density, energy = (10 ** chance.uniform(-3, 3) for _ in range(2))
        xvel, yvel = (chance.gauss(0, 3) for _ in range(2))
        return f"density={density} energy={energy} xvel={xvel} yvel={yvel}"

    lines = [f"state 1 {gas()}", "x_cells=20 y_cells=16 xmax=1 ymax=1 end_step=100 end_time=1e9"]
    for number in 2, 3, 4:
        place = f"xmin={chance.random()} ymin={chance.random()} radius={chance.uniform(0.1, 0.4)}"
        lines.append(f"state {number} {gas()} geometry=circle {place}")
    kinds = ["reflect", "periodic", "outflow", "inflow"]
    lines += [f"{axis}_boundary={chance.choice(kinds)}" for axis in "xy"]
    return "\n".join(lines)


def breakdowns(scheme, decks):
    count = 0
    for seed in range(decks):
        with solver_of(scheme, random_deck(random.Random(seed))) as solver:
            try:
                solver.run()
            except clover_leaf.CloverError:
                count += 1
    return count
