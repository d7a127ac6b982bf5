"""Problems with shocks and exact solutions, and how near a scheme comes to them."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from .exact import riemann_problem, sedov_radius
from .verification import solver_of, total_energy


@dataclass
class Profile:
    places: np.ndarray
    density: np.ndarray
    exact: np.ndarray

    @property
    def error(self):
        return np.mean(abs(self.density - self.exact))


@dataclass(frozen=True)
class Tube:
    """Two gases, as density, velocity and pressure, that meet at `middle`."""

    left: tuple
    right: tuple
    gamma: float
    time: float
    middle: float = 0.5
    length: float = 1

    def exact(self, places):
        density = riemann_problem(self.left, self.right, self.gamma)
        return np.array([density((x - self.middle) / self.time) for x in places])


SOD = Tube((1, 0, 1), (0.125, 0, 0.1), 1.4, 0.2)
TORO_123 = Tube((1, -2, 0.4), (1, 2, 0.4), 1.4, 0.15)
STREAMS = Tube((1, 1, 1e-6), (1, -1, 1e-6), 5 / 3, 0.6)
LEBLANC = Tube((1, 0, 0.2 / 3), (1e-3, 0, 2e-10 / 3), 5 / 3, 6, middle=3, length=9)


@cache
def tube(scheme, problem, cells, axis="x"):
    other, width = "y" if axis == "x" else "x", problem.length / cells
    gas = f"density={{}} {axis}vel={{}} pressure={{}}".format
    deck = f"""state 1 {gas(*problem.right)}
        state 2 {gas(*problem.left)} geometry=rectangle \\
          {axis}min=0 {axis}max={problem.middle} {other}min=0 {other}max={width}
        {axis}_cells={cells} {other}_cells=1 {axis}max={problem.length} {other}max={width}
        {axis}_boundary=outflow gamma={problem.gamma}"""
    with solver_of(scheme, deck) as solver:
        solver.advance_to(problem.time)
        places = (np.arange(cells) + 0.5) * width
        return Profile(places, solver["density"].ravel(), problem.exact(places))


@dataclass
class Stagnation:
    plateau: float
    peak: float
    shock: float


@cache
def noh(scheme, unit=1, cells=400):
    """With `unit` as the density of the stream. The plateau is clear of the shock and the wall."""
    deck = f"""state 1 density={unit} energy=1e-6 xvel=-1
        x_cells={cells} y_cells=1 xmax=1 ymax={1 / cells} right_boundary=outflow
        gamma={5 / 3} initial_timestep=1e-4"""
    with solver_of(scheme, deck) as solver:
        solver.advance_to(0.6)
        x, density = solver.coordinates("density")[0], solver["density"][0] / unit
    return Stagnation(density[abs(x - 0.1) < 0.05].mean(), density.max(), np.mean(density > 2.5))


@dataclass
class Blast:
    radii: np.ndarray
    density: np.ndarray
    error: float
    asymmetry: float
    energy_lost: float


@cache
def sedov(scheme, cells=100):
    """A quarter of the blast, from the corner cell. Its shock is where the density peaks."""
    deck = f"""state 1 density=1 energy=1e-6
        state 2 density=1 energy={0.25 * (cells / 1.2) ** 2} geometry=point xmin=0 ymin=0
        x_cells={cells} y_cells={cells} xmax=1.2 ymax=1.2 initial_timestep=1e-6 timestep_rise=1.1"""
    with solver_of(scheme, deck) as solver:
        energy = total_energy(solver)
        solver.advance_to(1)
        x, y = solver.coordinates("density")
        density, lost = solver["density"], 1 - total_energy(solver) / energy
    rays = [(x, density[0]), (y, density[:, 0]), (np.hypot(x, y), density.diagonal())]
    shocks = np.array([radii[ray.argmax()] for radii, ray in rays]) / sedov_radius(1, 1, 1, 1.4)
    return Blast(np.hypot(*np.meshgrid(x, y)), density, max(abs(shocks - 1)), np.ptp(shocks), lost)
