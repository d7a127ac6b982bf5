"""Problems in which something must not change: the mass, the energy, or a state of rest."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from .verification import solver_of, total_energy


@dataclass
class Drift:
    mass: float
    energy: float


@cache
def closed_box(scheme, steps=1000):
    """A blast that runs along the walls."""
    deck = f"""state 1 density=0.2 energy=1
        state 2 density=1 energy=2.5 geometry=rectangle xmin=0 xmax=5 ymin=0 ymax=2
        x_cells=40 y_cells=30 xmax=10 ymax=6 end_step={steps} end_time=1e9"""
    with solver_of(scheme, deck) as solver:
        mass, energy = solver.summary().mass, total_energy(solver)
        solver.run()
        return Drift(abs(solver.summary().mass / mass - 1), abs(total_energy(solver) / energy - 1))


def greatest_speed(solver):
    solver.run()
    return np.hypot(solver["xvel"], solver["yvel"]).max()


def bubble_speed(scheme):
    """The greatest speed in two gases that start at rest, at one pressure."""
    deck = """state 1 density=1 energy=2
        state 2 density=4 energy=0.5 geometry=circle xmin=40 ymin=55 radius=30
        x_cells=33 y_cells=21 end_step=50 end_time=1e9"""
    with solver_of(scheme, deck) as solver:
        return greatest_speed(solver)


def column_speed(scheme, gravity, cells=40):
    """The greatest speed in a column whose pressure bears its weight under a gravity of -1."""
    deck = f"""state 1 density=1 energy=1
        x_cells=1 y_cells={cells} xmax=1 ymax=1 y_gravity={gravity} end_step=200"""
    with solver_of(scheme, deck) as solver:
        density = np.exp(-solver.coordinates("density")[1])[:, None]
        solver["density"] = density
        solver["pressure"] = 2 - (density.cumsum(axis=0) - density / 2) / cells
        return greatest_speed(solver)
