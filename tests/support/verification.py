"""Problems with exact solutions, and how near the solver comes to them."""

import math
from dataclasses import dataclass
from itertools import chain
from statistics import fmean

from .exact import sedov_radius, shock_tube, smooth_wave, vortex
from .fields import run_for_fields
from .running import ROOT, settings

GAMMA = 1.4
# The method's mean error in density, by the cells along the tube.
SOD_ERRORS = {100: 5.3e-3, 200: 3.1e-3, 400: 1.8e-3}


def energy_change(report):
    return report["final"]["total_energy"] / report["summaries"][0]["total_energy"] - 1


@dataclass
class Comparison:
    places: list
    density: list
    time: float
    error: float
    energy_change: float
    exact_radius: float = math.nan
    asymmetry: float = math.nan


def sod_solution():
    return shock_tube((1, 1), (0.125, 0.1), GAMMA)


def sod(cells, axis):
    other = "y" if axis == "x" else "x"
    report, fields = run_for_fields(
        deck=f"""*clover
        state 1 density=0.125 energy=2
        state 2 density=1 energy=2.5 geometry=rectangle {axis}max=0.5 {other}max=1
        {axis}_cells={cells} {other}_cells=2 {axis}max=1 {other}max={2 / cells}
        initial_timestep=1e-4 end_time=0.2"""
    )
    density = fields["density"][0] if axis == "x" else [row[0] for row in fields["density"]]
    places, time, exact = (
        [(k + 0.5) / cells for k in range(cells)],
        report["final"]["time"],
        sod_solution(),
    )
    error = (
        sum(abs(found - exact((x - 0.5) / time)) for x, found in zip(places, density, strict=True))
        / cells
    )
    return Comparison(places, density, time, error, energy_change(report))


def sedov(conserves, cells=100):
    """A quarter of the blast, from the corner cell. Its error is in the peak density's radius."""
    size, energy = 1.2, 1.0
    width = size / cells
    report, fields = run_for_fields(
        deck=f"""*clover
        state 1 density=1 energy=1e-6
        state 2 density=1 energy={energy / 4 / width**2} geometry=point xmin=0 ymin=0
        x_cells={cells} y_cells={cells} xmax={size} ymax={size} sealed_walls
        initial_timestep=1e-6 timestep_rise=1.1 end_time=1 exact_end_time
        conserve_energy={conserves:d}"""
    )
    rows = fields["density"]
    rays = [
        [((k + 0.5) * width, rows[0][k]) for k in range(cells)],
        [((k + 0.5) * width, rows[k][0]) for k in range(cells)],
        [((k + 0.5) * width * math.sqrt(2), rows[k][k]) for k in range(cells)],
    ]
    radii = [max(ray, key=lambda point: point[1])[0] for ray in rays]
    exact = sedov_radius(energy, 1, 1, GAMMA)
    return Comparison(
        places=[width * math.hypot(i + 0.5, j + 0.5) for j in range(cells) for i in range(cells)],
        density=[value for row in rows for value in row],
        time=1,
        error=max(abs(radius / exact - 1) for radius in radii),
        energy_change=energy_change(report),
        exact_radius=exact,
        asymmetry=(max(radii) - min(radii)) / exact,
    )


def noh_density(x, time):
    return 4 if x < time / 3 else 1


@dataclass
class Stagnation:
    places: list
    density: list
    plateau: float
    shock: float


def noh(conserves):
    """The gallery's deck. The plateau is clear of the shock, and of the hot cells at the wall."""
    changes = settings(conserve_energy=int(conserves), y_cells=1, ymax=0.0025)
    density = run_for_fields(ROOT / "decks/noh.in", *changes)[1]["density"][0]
    places = [(k + 0.5) / len(density) for k in range(len(density))]
    plateau = fmean(value for x, value in zip(places, density, strict=True) if 0.05 < x < 0.15)
    return Stagnation(places, density, plateau, sum(d > 2.5 for d in density) / len(density))


def column_speed(gravity, cells=40):
    """The greatest speed in a column whose pressure bears its weight under a gravity of -1."""
    lines, width, pressure, below = ["*clover", "state 1 density=1 energy=1"], 1 / cells, 2, 0
    for j in range(cells):
        density = math.exp(-(j + 0.5) * width)
        pressure, below = pressure - width * (density + below) / 2, density
        lines.append(
            f"state {j + 2} density={density} pressure={pressure} geometry=rectangle"
            f" xmin=0 xmax=1 ymin={j * width} ymax={(j + 1) * width}"
        )
    lines.append(f"x_cells=2 y_cells={cells} xmax=1 ymax=1 y_gravity={gravity} end_step=200")
    return greatest_speed("\n".join(lines))


def greatest_speed(deck):
    _, fields = run_for_fields(deck=deck)
    return max(abs(value) for name in ["xvel", "yvel"] for row in fields[name] for value in row)


def smooth_wave_error(cells, amplitude=0.2, speed=0.5, time=0.4):
    """The mean error in density of a wave in a ring of moving gas."""
    places = [(k + 0.5) / cells for k in range(cells)]
    lines = ["*clover", "state 1 density=1 energy=1"]
    for number, x in enumerate(places, 2):
        density = smooth_wave(amplitude, x, 0)
        lines.append(
            f"state {number} density={density} pressure={density**3 / 3} xvel={speed}"
            f" geometry=point xmin={x} ymin=0.5"
        )
    lines.append(f"x_cells={cells} y_cells=1 xmax=1 ymax=1 x_boundary=periodic gamma=3")
    lines.append(f"end_time={time} exact_end_time")
    found = run_for_fields(deck="\n".join(lines))[1]["density"][0]
    exact = [smooth_wave(amplitude, x - speed * time, time) for x in places]
    return fmean(abs(ours - true) for ours, true in zip(found, exact, strict=True))


def vortex_error(cells, speed=1, time=2):
    """The mean error in density of a vortex that drifts along x, on a torus of side 12."""
    width, lines = 12 / cells, ["*clover", "state 1 density=1 energy=1"]
    centres = [
        (i * width - 6 + width / 2, j * width - 6 + width / 2)
        for j in range(cells)
        for i in range(cells)
    ]
    for number, (x, y) in enumerate(centres, 2):
        # Later states overwrite all of a cell's corners but the bottom left.
        density, (_, u, v) = vortex(x, y, GAMMA)[0], vortex(x - width / 2, y - width / 2, GAMMA)
        lines.append(
            f"state {number} density={density} pressure={density**GAMMA} xvel={u + speed} yvel={v}"
            f" geometry=point xmin={x} ymin={y}"
        )
    lines.append(f"x_cells={cells} y_cells={cells} xmin=-6 xmax=6 ymin=-6 ymax=6")
    lines.append(f"x_boundary=periodic y_boundary=periodic end_time={time} exact_end_time")
    rows = run_for_fields(deck="\n".join(lines))[1]["density"]
    exact = [vortex((x - speed * time + 6) % 12 - 6, y, GAMMA)[0] for x, y in centres]
    return fmean(abs(ours - true) for ours, true in zip(chain(*rows), exact, strict=True))
