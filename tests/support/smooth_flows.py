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


def gresho_energy_kept(scheme, mach, cells=40):
    """The part of its kinetic energy that Gresho's steady vortex has left after one turn."""
    deck = f"""state 1 density=1 energy=1
        x_cells={cells} y_cells={cells} xmin=-0.5 xmax=0.5 ymin=-0.5 ymax=0.5"""
    with solver_of(scheme, deck) as solver:
        x, y = np.meshgrid(*solver.coordinates("xvel"))
        spin = 2 / np.hypot(x, y).clip(0.2, 0.4) - 5
        solver["xvel"], solver["yvel"] = -spin * y, spin * x
        r = np.hypot(*np.meshgrid(*solver.coordinates("pressure"))).clip(max=0.4)
        ring = r.clip(min=0.2)
        solver["pressure"] = (
            1 / (1.4 * mach**2) + 12.5 * r**2 + 4 * (1 - 5 * ring + np.log(5 * ring))
        )
        energy = solver.summary().kinetic_energy
        solver.advance_to(0.2 * math.tau)
        return solver.summary().kinetic_energy / energy
