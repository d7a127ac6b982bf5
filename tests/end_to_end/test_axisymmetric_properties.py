"""What axisymmetry promises of any problem, on seeded random ones."""

import random

import numpy as np
import pytest
from support.accurate import (
    EVERY_KIND,
    PAIRS,
    TOPS,
    deck_text,
    fields_of,
    in_units,
    mirrored_states,
    random_gas,
    random_round_setup,
    random_units,
    sides,
)
from support.cases import cases, rotated
from support.running import run

CLOSED = ["reflect", "periodic"]


@rotated(seed=range(16), ends=CLOSED, times=2, quick=[(0, "reflect"), (1, "periodic")])
def test_mass_and_energy_hold_in_a_closed_can(seed, ends):
    rng = random.Random(seed)
    states, keywords = random_round_setup(rng, (23, 18), (ends, ends), "reflect", 0.4)
    keywords |= {"x_gravity": 0, "end_step": 100}
    first, *_, last = run(deck=deck_text(states, keywords)).report["summaries"]
    assert first["volume"] == pytest.approx(np.pi * keywords["ymax"] ** 2 * keywords["xmax"])
    assert last["kinetic_energy"] != pytest.approx(first["kinetic_energy"], rel=1e-3)
    for key in ("mass", "total_energy"):
        assert last[key] == pytest.approx(first[key], rel=1e-13)


@rotated(seed=range(20), top=TOPS, quick=[(8, "inflow"), (0, "reflect"), (9, "outflow")])
def test_gas_at_rest_stays_exactly_so(seed, top):
    """Its densities differ by powers of two, so that its pressure is the same to the last bit."""
    rng = random.Random(seed)
    states, keywords = random_round_setup(rng, (17, 13), PAIRS[seed % 10], top)
    density, energy = states[0]["density"], states[0]["energy"]
    for state in states:
        factor = 2.0 ** rng.randint(-3, 3)
        state |= {"density": density * factor, "energy": energy / factor, "xvel": 0, "yvel": 0}
    keywords |= {"x_gravity": 0}
    early, late = (fields_of(states, keywords | {"end_step": steps})[1] for steps in (1, 300))
    assert not late["xvel"].any()
    assert not late["yvel"].any()
    for name in ("density", "energy"):
        assert np.array_equal(late[name], early[name]), name


@rotated(seed=range(20), rows=[1, 2, 9], top=TOPS[:2], quick=[(8, 9, "reflect"), (1, 1, "outflow")])
def test_a_tube_along_the_axis_gives_the_planar_answer(seed, rows, top):
    rng = random.Random(seed)
    states, keywords = random_round_setup(rng, (40, rows), PAIRS[seed % 10], top, 0.5)
    del states[1:]
    for _ in range(3):
        start, length = (
            keywords["xmax"] * rng.uniform(*span) for span in [(-0.2, 0.8), (0.3, 0.5)]
        )
        slab = {
            "geometry": "rectangle",
            "xmin": start,
            "xmax": start + length,
            "ymin": -9,
            "ymax": 9,
        }
        states.append(random_gas(rng, 0.5) | slab)
    states = [state | {"yvel": 0} for state in states]
    turned, planar = (fields_of(states, keywords | {"axisymmetric": on})[1] for on in (1, 0))
    assert np.ptp(planar["density"]) > 0
    for name, values in planar.items():
        scale = abs(planar["xvel" if name == "yvel" else name]).max()
        assert abs(turned[name] - values).max() < 1e-12 * scale, name


@rotated(
    seed=range(20),
    ends=EVERY_KIND,
    top=TOPS,
    quick=[(8, "inflow", "inflow"), (2, "periodic", "outflow"), (9, "reflect", "reflect")],
)
def test_a_mirror_image_along_the_axis_stays_so_to_the_last_bit(seed, ends, top):
    keywords = {"x_cells": 32, "xmin": -2, "xmax": 2, "y_cells": 19, "ymax": 2, "end_step": 40}
    keywords |= {"axisymmetric": 1} | sides((ends, ends), ("reflect", top))
    fields = fields_of(mirrored_states(random.Random(seed), "x", "y"), keywords)[1]
    for name, values in fields.items():
        assert np.ptp(values) > 0
        assert np.array_equal(values, (-1 if name == "xvel" else 1) * values[:, ::-1]), name


@cases("seed", quick=[8, 19], slow=range(30))
def test_units_that_differ_by_powers_of_two_scale_the_answer_exactly(seed):
    rng = random.Random(seed)
    states, keywords = random_round_setup(rng, (21, 14), PAIRS[seed % 10], TOPS[seed % 3])
    units = random_units(rng)
    report, fields = fields_of(states, keywords)
    other_report, other_fields = fields_of(
        [in_units(units, state) for state in states], in_units(units, keywords)
    )
    final, other_final = report["final"], other_report["final"]
    assert other_final["time"] == final["time"] * units["time"]
    assert other_final["mass"] == final["mass"] * units["density"] * units["radius"] ** 3
    for name, values in in_units(units, fields).items():
        assert np.array_equal(other_fields[name], values), name


@rotated(
    seed=range(20),
    top=TOPS,
    rows=[1, 2, 3],
    times=2,
    quick=[(0, "inflow", 1), (2, "outflow", 2), (6, "reflect", 3)],
)
def test_the_axis_and_the_walls_stay_shut_on_a_thin_mesh(seed, top, rows):
    left, right = PAIRS[seed % 10]
    fields = fields_of(*random_round_setup(random.Random(seed), (7, rows), (left, right), top))[1]
    xvel, yvel = fields["xvel"], fields["yvel"]
    assert not yvel[0].any()
    for kind, normal in [(top, yvel[-1]), (left, xvel[:, 0]), (right, xvel[:, -1])]:
        assert kind != "reflect" or not normal.any()
    assert xvel.any()
