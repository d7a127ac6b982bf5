"""Problems with exact solutions, and how near a scheme comes to them."""

import math
import random
from dataclasses import dataclass
from functools import cache

import numpy as np

from .exact import riemann_problem, sedov_radius, smooth_wave
from .package import clover_leaf, kelvin_helmholtz, vortex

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
