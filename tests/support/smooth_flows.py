"""Smooth flows with known answers, and how near a scheme comes to them."""

import math
from functools import cache

import numpy as np

from .exact import smooth_wave
from .package import kelvin_helmholtz, vortex
from .verification import TORUS, solver_of


@cache
def vortex_error(scheme, cells):
    return vortex.mean_error(cells, scheme)


@cache
def plane_wave_error(scheme, cells, amplitude=0.2, speed=0.5, time=0.4):
    """A steepening wave in moving gas."""
    deck = f"state 1 density=1 energy=1 xvel={speed}\nx_cells={cells} y_cells=1 gamma=3 {TORUS}"
    with solver_of(scheme, deck) as solver:
        places = solver.coordinates("density")[0]
        solver["density"] = [[smooth_wave(amplitude, x, 0) for x in places]]
        solver["pressure"] = solver["density"] ** 3 / 3
        solver.advance_to(time)
        exact = [smooth_wave(amplitude, x - speed * time, time) for x in places]
        return np.mean(abs(solver["density"] - exact))


@cache
def sound_wave_error(scheme, cells, amplitude=1e-6):
    """A faint wave that stands obliquely in still gas, when its phase shows most."""
    deck = f"state 1 density=1 energy=1\nx_cells={cells} y_cells={cells} {TORUS}"
    with solver_of(scheme, deck) as solver:
        x, y = np.meshgrid(*solver.coordinates("density"))
        solver["density"] = 1 + amplitude * np.cos(math.tau * (x + 2 * y))
        solver["pressure"] = solver["density"] ** 1.4 / 1.4
        solver.advance_to(1.25 / math.sqrt(5))
        return np.mean(abs(solver["density"] - 1))


def mcnally_mode(scheme, cells):
    with kelvin_helmholtz.shear_layers(cells, scheme) as solver:
        solver.advance_to(1.5)
        return kelvin_helmholtz.mode(solver)
