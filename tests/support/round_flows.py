"""Axisymmetric problems with known answers, and how near the accurate scheme comes to them."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np

from .exact import sedov_radius, spherical_pulse
from .verification import ACCURATE, solver_of, total_energy


def round_solver(deck):
    return solver_of(f"{ACCURATE} axisymmetric", deck)


@cache
def pulse_error(rows, amplitude=1e-6, drift=0.5, time=0.4):
    """A sphere of faint sound spreads in a wind along the axis. The error is over its amplitude."""

    def bell(radius):
        return amplitude * np.exp(-((radius / 0.15) ** 2))

    deck = f"""state 1 density=1 energy=1 xvel={drift}
        x_cells={2 * rows} y_cells={rows} xmin=-1 xmax=1 ymax=1 x_boundary=periodic"""
    with round_solver(deck) as solver:
        x, y = np.meshgrid(*solver.coordinates("density"))
        solver["density"] = 1 + bell(np.hypot(x + drift * time, y))
        solver["pressure"] = solver["density"] ** 1.4 / 1.4
        solver.advance_to(time)
        exact = 1 + spherical_pulse(bell, np.hypot(x, y), time)
        return np.mean(abs(solver["density"] - exact)) / amplitude


def pulse_order(rows):
    return math.log2(pulse_error(rows // 2) / pulse_error(rows))


def place_of_peak(places, values):
    """By a parabola through the highest three, since a cell is coarser than the errors sought."""
    k = values.argmax()
    curvature, slope, _ = np.polyfit(places[k - 1 : k + 2], values[k - 1 : k + 2], 2)
    return -slope / (2 * curvature)


@dataclass
class Sphere:
    radii: np.ndarray
    density: np.ndarray
    shocks: dict  # along each ray, over the exact radius
    mass_drift: float
    energy_drift: float


@cache
def sedov(cells=64, energy=0.851072):
    """Half of the blast, beside a wall, from a ball of 3.5 cells. That energy takes it to r = 1."""
    deck = f"state 1 density=1 energy=1\nx_cells={cells} y_cells={cells} xmax=1.2 ymax=1.2"
    with round_solver(deck) as solver:
        x, y = np.meshgrid(*solver.coordinates("density"))
        radii, width = np.hypot(x, y), 1.2 / cells
        ball = radii < 3.5 * width
        solver["energy"] = np.where(ball, energy / 2 / np.sum(math.tau * y[ball] * width**2), 1e-6)
        mass, total = solver.summary().mass, total_energy(solver)
        solver.advance_to(1)
        density = solver["density"]
        drifts = solver.summary().mass / mass - 1, total_energy(solver) / total - 1
    rays = {"axis": np.s_[0, :], "diagonal": np.diag_indices(cells), "equator": np.s_[:, 0]}
    exact = sedov_radius(energy, 1, 1, 1.4, dimensions=3)
    shocks = {name: place_of_peak(radii[ray], density[ray]) / exact for name, ray in rays.items()}
    return Sphere(radii, density, shocks, *drifts)


# Of a sonic jet at 5 times the outside pressure: its reservoir's pressure, over that outside.
RESERVOIR_PRESSURE = 5 * 1.2**3.5
# Ashkenas and Sherman's fit to experiments, in the nozzle's diameters.
MEASURED_MACH_DISK = 0.67 * math.sqrt(RESERVOIR_PRESSURE)


@dataclass
class SonicJet:
    places: np.ndarray
    mach: np.ndarray  # along the axis, at the end
    disks: np.ndarray  # where the Mach disk stood, at each time


@cache
def sonic_jet(cells=16):
    """From a nozzle of diameter 1, which is `cells` across, and a reservoir as warm as the air."""
    deck = f"""state 1 density=1 pressure={1 / 1.4}
        state 2 density=6 pressure={5 / 1.4} xvel={1.2**-0.5} geometry=rectangle \\
          xmin=-1 xmax=0 ymin=-1 ymax=0.5
        x_cells={6 * cells} y_cells={3 * cells} xmax=6 ymax=3
        x_boundary=inflow top_boundary=inflow"""
    with round_solver(deck) as solver:
        places, disks = solver.coordinates("density")[0], []
        # By then the jet has settled, and its disk only wanders.
        for time in range(20, 41):
            solver.advance_to(time)
            nodes = solver["xvel"][0]
            mach = (nodes[1:] + nodes[:-1]) / 2 / np.sqrt(1.4 * 0.4 * solver["energy"][0])
            disks.append(place_of_peak(places, -np.gradient(mach)))
    return SonicJet(places, mach, np.array(disks))
