"""What the accurate scheme promises of any problem, on seeded random ones."""

import random

import numpy as np
import pytest
from support.accurate import (
    EVERY_KIND,
    PAIRS,
    deck_text,
    fields_of,
    in_units,
    mirrored_states,
    random_gas,
    random_setup,
    random_units,
    sides,
)
from support.cases import cases, rotated
from support.running import run

CLOSED = {"walls": ("reflect", "reflect"), "periodic": ("periodic", "periodic")}


@rotated(
    seed=range(20),
    axis="xy",
    kind=EVERY_KIND,
    quick=[(8, "x", "inflow"), (5, "y", "inflow"), (9, "y", "reflect"), (2, "x", "periodic")],
)
def test_a_mirror_image_stays_so_to_the_last_bit(seed, axis, kind):
    rng, other = random.Random(seed), "y" if axis == "x" else "x"
    keywords = {f"{axis}_cells": 32, f"{axis}min": -2, f"{axis}max": 2, "end_step": 40}
    keywords |= {f"{other}_cells": 19, f"{other}max": 2, f"{other}_gravity": rng.uniform(-1, 1)}
    keywords |= sides(**{axis: (kind, kind), other: PAIRS[seed % 10]})
    fields = fields_of(mirrored_states(rng, axis, other), keywords)[1]
    for name, values in fields.items():
        sign = -1 if name == f"{axis}vel" else 1
        assert np.ptp(values) > 0
        assert np.array_equal(values, sign * np.flip(values, "yx".index(axis))), name


@cases("seed", quick=[25, 69, 87], slow=range(0, 100, 3))
def test_units_that_differ_by_powers_of_two_scale_the_answer_exactly(seed):
    rng = random.Random(seed)
    states, keywords = random_setup(rng, (21, 14), PAIRS[seed % 10], PAIRS[seed // 10])
    units = random_units(rng)
    report, fields = fields_of(states, keywords)
    other_report, other_fields = fields_of(
        [in_units(units, state) for state in states], in_units(units, keywords)
    )
    assert other_report["final"]["time"] == report["final"]["time"] * units["time"]
    for name, values in in_units(units, fields).items():
        assert np.array_equal(other_fields[name], values), name


@rotated(
    seed=range(12),
    x=CLOSED,
    y=CLOSED,
    quick=[(0, "walls", "walls"), (1, "periodic", "periodic"), (2, "walls", "periodic")],
)
def test_mass_and_energy_hold_in_a_closed_box(seed, x, y):
    states, keywords = random_setup(random.Random(seed), (23, 18), CLOSED[x], CLOSED[y], 0.4)
    keywords |= {"x_gravity": 0, "y_gravity": 0, "end_step": 100}
    first, *_, last = run(deck=deck_text(states, keywords)).report["summaries"]
    assert last["kinetic_energy"] != pytest.approx(first["kinetic_energy"], rel=1e-3)
    for key in ("mass", "total_energy"):
        assert last[key] == pytest.approx(first[key], rel=1e-13)


@cases("seed", quick=[0, 1, 2], slow=range(20))
def test_a_uniform_wind_stays_uniform(seed):
    rng = random.Random(seed)
    wind, pairs = random_gas(rng), [pair for pair in PAIRS if "reflect" not in pair]
    keywords = {"x_cells": 13, "y_cells": 9, "xmax": 1, "ymax": rng.uniform(0.3, 2), "end_step": 50}
    fields = fields_of([wind], keywords | sides(pairs[3 - seed % 5], rng.choice(pairs)))[1]
    for name, values in fields.items():
        assert values == pytest.approx(wind[name], rel=1e-13), name


@rotated(
    seed=range(16),
    axis="xy",
    other=EVERY_KIND[:3],
    cells=[1, 2, 3],
    times=4,
    quick=[(0, "x", "inflow", 1), (1, "y", "inflow", 1), (2, "y", "inflow", 2)],
)
def test_a_wall_stays_shut_however_near_the_opposite_side_is(seed, axis, other, cells):
    rng, end = random.Random(seed), -(seed % 2)
    pair = (other, "reflect") if end else ("reflect", other)
    across = "y" if axis == "x" else "x"
    shape = (cells, 7) if axis == "x" else (7, cells)
    states, keywords = random_setup(rng, shape, **{axis: pair, across: PAIRS[seed % 10]})
    normal = fields_of(states, keywords)[1][f"{axis}vel"]
    assert not normal.take(end, "yx".index(axis)).any()


@rotated(
    seed=range(12),
    stretch=[1 / 30, 1 / 8, 16],
    side=CLOSED,
    quick=[(0, 16, "walls"), (1, 1 / 30, "periodic")],
)
def test_a_blast_on_long_cells_makes_no_energy(seed, stretch, side):
    rng = random.Random(seed)
    cells = (8, 96) if stretch > 1 else (96, 8)
    size = {"xmax": 1, "ymax": cells[1] / cells[0] / stretch}
    blast = {"density": rng.uniform(0.5, 2), "energy": 10 ** rng.uniform(1, 3)}
    blast |= {"geometry": "circle", "radius": 0.2 * min(size.values())}
    blast |= {f"{axis}min": rng.uniform(0.3, 0.7) * size[f"{axis}max"] for axis in "xy"}
    keywords = {"x_cells": cells[0], "y_cells": cells[1], "end_step": 2000} | size
    deck = deck_text([{"density": 1, "energy": 1}, blast], keywords | sides(*[CLOSED[side]] * 2))
    first, *_, last = run(deck=deck).report["summaries"]
    assert last["kinetic_energy"] > 1e-4 * first["total_energy"]
    assert last["total_energy"] == pytest.approx(first["total_energy"], rel=1e-9)


@rotated(
    seed=range(12),
    stretch=[1, 1 / 8, 8],
    gravity=[0, -1, 1],
    side=CLOSED,
    quick=[(0, 1, -1, "periodic"), (1, 8, 0, "walls")],
)
def test_noise_on_gas_at_rest_does_not_grow(seed, stretch, gravity, side):
    """With gravity, the gas is an atmosphere of one temperature, in balance from cell to cell."""
    rng, dy, columns, rows = random.Random(seed), 0.125, 10, 12
    dx, ratio = stretch * dy, (2 + gravity * dy) / (2 - gravity * dy)
    states = [{"density": 1, "pressure": 1}]
    for j in range(rows):
        for i in range(columns):
            gas = {
                key: ratio**j * (1 + rng.uniform(-1e-3, 1e-3)) for key in ("density", "pressure")
            }
            states.append(
                gas | {"geometry": "point", "xmin": (i + 0.5) * dx, "ymin": (j + 0.5) * dy}
            )
    keywords = {"x_cells": columns, "y_cells": rows, "xmax": columns * dx, "ymax": rows * dy}
    keywords |= {"y_gravity": gravity, "end_step": 5000} | sides(CLOSED[side], CLOSED["walls"])
    summaries = run(deck=deck_text(states, keywords)).report["summaries"]
    most = max(each["kinetic_energy"] / each["mass"] for each in summaries)
    # Per unit mass, such noise holds 1.2e-7 as sound, and with gravity 8.8e-7 more as buoyancy.
    assert 1e-8 < most < (1e-6 if gravity else 1.2e-7)
