"""The accurate scheme's answers, in tests/accurate, and seeded random problems for it."""

import math
import random
from functools import cache
from itertools import count

import numpy as np

from .fields import read_fields, run_for_fields
from .random_decks import Problem
from .running import ROOT, run, settings

FOLDER = ROOT / "tests" / "accurate"
NAMES = sorted(path.stem for path in FOLDER.glob("*.in"))
ENDS = {"x": ("left", "right"), "y": ("bottom", "top")}
EVERY_KIND = ("reflect", "outflow", "inflow", "periodic")
# The side opposite the axis cannot be periodic.
TOPS = EVERY_KIND[:3]
# Of every pair of opposite sides.
PAIRS = [(low, high) for low in EVERY_KIND[:3] for high in EVERY_KIND[:3]] + [("periodic",) * 2]


def deck_of(name):
    return FOLDER / f"{name}.in"


def assert_answer(name, report, fields):
    summary = dict(map(str.split, (FOLDER / f"{name}.summary").read_text().splitlines()))
    assert report["final"]["step"] == int(summary.pop("step"))
    for key, value in summary.items():
        assert math.isclose(report["final"][key], float(value), rel_tol=1e-11), key
    for field, rows in read_fields(FOLDER / f"{name}.fields").items():
        expected = [value for row in rows for value in row]
        found = [value for row in fields[field] for value in row]
        worst = max(abs(one - other) for one, other in zip(found, expected, strict=True))
        assert worst <= 1e-11 * max(map(abs, expected)), field


def deck_text(states, keywords):
    def words(values):
        return " ".join(f"{name}={value}" for name, value in values.items())

    lines = [f"state {number} {words(state)}" for number, state in enumerate(states, 1)]
    return "\n".join(["*clover", *lines, f"scheme=accurate {words(keywords)}", "*endclover\n"])


def sides(x, y):
    pairs = {"x": x, "y": y}
    return {f"{ENDS[axis][k]}_boundary": pairs[axis][k] for axis in "xy" for k in (0, 1)}


def random_gas(rng, decades=1.0):
    return {name: 10 ** rng.uniform(-decades, decades) for name in ("density", "energy")} | {
        name: rng.uniform(-1.5, 1.5) for name in ("xvel", "yvel")
    }


def random_shape(rng, size):
    """It often reaches beyond the mesh, or lies only there."""
    low = [rng.uniform(-0.3, 0.9) * length for length in size]
    shape = {"xmin": low[0], "ymin": low[1]}
    if rng.random() < 0.3:
        return {"geometry": "circle", "radius": rng.uniform(0.1, 0.5) * max(size)} | shape
    high = [edge + rng.uniform(0.3, 0.8) * length for edge, length in zip(low, size, strict=True)]
    return {"geometry": "rectangle", "xmax": high[0], "ymax": high[1]} | shape


def random_setup(rng, cells, x, y, decades=1.0):
    """The states and the keywords of a problem with those sides."""
    size = [number * rng.uniform(0.1, 0.3) for number in cells]
    states = [random_gas(rng, decades)]
    states += [random_gas(rng, decades) | random_shape(rng, size) for _ in range(rng.randint(2, 5))]
    keywords = {"x_cells": cells[0], "y_cells": cells[1], "xmax": size[0], "ymax": size[1]}
    keywords |= {f"{axis}_gravity": rng.choice([0, rng.uniform(-1, 1)]) for axis in "xy"}
    keywords |= {"gamma": rng.choice([1.4, 1.667]), "end_step": rng.randint(15, 40)}
    return states, keywords | sides(x, y)


def random_round_setup(rng, cells, x, top, decades=1.0):
    states, keywords = random_setup(rng, cells, x, ("reflect", top), decades)
    return states, keywords | {"axisymmetric": 1, "y_gravity": 0}


def fields_of(states, keywords):
    report, fields = run_for_fields(deck=deck_text(states, keywords))
    return report, {name: np.array(rows) for name, rows in fields.items()}


def mirrored_states(rng, axis, other):
    """On a mesh from -2 to 2 along the axis. Edges lie on its nodes, an eighth apart."""
    still = {f"{axis}vel": 0}
    circle = {"geometry": "circle", f"{axis}min": 0, f"{other}min": rng.uniform(0, 2)}
    states = [random_gas(rng) | still, random_gas(rng) | still | circle | {"radius": 0.7}]
    for low in (-20, rng.randint(-15, -5)):
        high, start = rng.randint(max(low + 1, -16), -1), rng.uniform(-0.5, 1.2)
        gas = random_gas(rng) | {"geometry": "rectangle"}
        gas |= {f"{other}min": start, f"{other}max": start + 1}
        states.append(gas | {f"{axis}min": low / 8, f"{axis}max": high / 8})
        image = {f"{axis}min": -high / 8, f"{axis}max": -low / 8, f"{axis}vel": -gas[f"{axis}vel"]}
        states.append(gas | image)
    return states


def random_units(rng):
    """The unit of each keyword and field. They are powers of two, so scaling does not round."""
    length, time, density = (2.0 ** rng.randint(-60, 60) for _ in range(3))
    speed = length / time
    units = {"time": time, "density": density, "energy": speed**2, "xvel": speed, "yvel": speed}
    units |= dict.fromkeys(["xmin", "xmax", "ymin", "ymax", "radius"], length)
    return units | dict.fromkeys(["x_gravity", "y_gravity"], speed / time)


def in_units(units, values):
    return values | {name: values[name] * units[name] for name in values.keys() & units}


@cache
def halo_depth():
    plan = [deck_of("walls"), "--check", "--decomposition=2x1"]
    return next(depth for depth in count(2) if not run(*plan, *settings(x_cells=2 * depth)).code)


def random_problem(seed):
    """A seed's two digits choose the sides along y and along x. Thin meshes are favoured."""
    rng = random.Random(seed)
    ranges = [(1, 4), (10, 13), (10, 40), (10, 40), (40, 90)]
    cells = tuple(rng.randint(*rng.choice(ranges)) for _ in "xy")
    states, keywords = random_setup(
        rng, cells, PAIRS[seed % 10], PAIRS[seed // 10 % 10], decades=rng.choice([0.5, 2])
    )
    if seed % 3:
        keywords |= {f"{axis}_tracers": rng.randint(1, 40) for axis in "xy"}
    if seed % 7 == 0:
        keywords |= {"x_repeats": 2, "y_repeats": 1 + seed % 2}
        cells = (2 * cells[0], keywords["y_repeats"] * cells[1])
    return Problem(deck_text(states, keywords), cells, rng, halo_depth())


def random_round_problem(seed, sizes=((1, 4), (14, 17), (14, 40), (40, 90))):
    """Any 30 seeds in a row meet all that axisymmetry allows of the sides."""
    rng = random.Random(seed)
    cells = tuple(rng.randint(*rng.choice(sizes)) for _ in "xy")
    states, keywords = random_round_setup(
        rng, cells, PAIRS[seed % 10], TOPS[seed % 3], decades=rng.choice([0.5, 2])
    )
    if seed % 4:
        keywords |= {f"{axis}_tracers": rng.randint(1, 40) for axis in "xy"}
    if seed % 7 == 0:
        keywords |= {"x_repeats": 2}
        cells = (2 * cells[0], cells[1])
    return Problem(deck_text(states, keywords), cells, rng, halo_depth())
