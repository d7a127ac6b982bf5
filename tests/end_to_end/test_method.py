"""The rules that CloverLeaf 1.3's answers do not cover."""

import math
import re

import pytest
from support.answers import deck_of
from support.cases import cases
from support.fields import run_for_fields
from support.running import SCHEDULES, run, settings

UNIFORM = "*clover\nstate 1 density=1 energy={}\nx_cells=20 y_cells=16 xmax=20 ymax=16\n"
UNCAPPED = "initial_timestep=100 max_timestep=100 end_step=1\n"
BLOCK = "state {} density=1 energy={} geometry=rectangle xmin={} xmax={} ymin={} ymax={} {}\n"


def first_step(deck, ranks):
    result = run(deck=deck, ranks=ranks, threads=2)
    found = re.search(r"control +(\w+) +timestep +\S+ +(\d+), +(\d+)", result.step_lines[0])
    return found[1], int(found[2]), int(found[3]), result.report["final"]["time"]


@cases("ranks", quick=[4], slow=[1])
@pytest.mark.parametrize(
    ("states", "expected"),
    [
        ("", ("sound", 1, 1, 0.7 / math.sqrt(0.56))),
        (
            BLOCK.format(2, 4, 2, 3, 12, 13, "") + BLOCK.format(3, 4, 15, 17, 3, 5, ""),
            ("sound", 16, 4, 0.7 / math.sqrt(0.56 * 4)),
        ),
        (BLOCK.format(2, 1, 12, 14, 9, 11, "xvel=5"), ("xvel", 12, 10, 0.1)),
        (BLOCK.format(2, 1, 12, 14, 9, 11, "yvel=-5"), ("yvel", 13, 9, 0.1)),
    ],
)
def test_the_step_line_names_the_first_of_the_limiting_cells(states, expected, ranks):
    assert first_step(UNIFORM.format(1) + UNCAPPED + states, ranks) == pytest.approx(expected)


def test_every_control_is_named_where_it_rules():
    controls = {
        name: {line.split()[5] for line in run(deck_of(name)).step_lines}
        for name in ["div_limit", "impact", "tube_x"]
    }
    assert "div" in controls["div_limit"]
    assert {"rise", "xvel"} <= controls["impact"] or {"rise", "yvel"} <= controls["impact"]
    assert controls["tube_x"] == {"max"}


@pytest.mark.parametrize("schedule", SCHEDULES)
def test_a_tube_one_cell_wide_gives_the_answer_of_a_wider_one(schedule):
    thin = run(deck_of("tube_x"), "--schedule", schedule, *settings(y_cells=1, ymax=1))
    wide = run(deck_of("tube_x"))
    assert 2 * thin.report["final"]["kinetic_energy"] == wide.report["final"]["kinetic_energy"]


@pytest.mark.parametrize("name", ["walls", "through_flow"])
def test_sealed_walls_keep_the_mass_that_the_default_ones_leak(name):
    def drift(sealed):
        report = run(deck_of(name), *settings(sealed_walls=sealed)).report
        return abs(report["final"]["mass"] / report["summaries"][0]["mass"] - 1)

    assert drift(sealed=1) < 1e-13
    assert drift(sealed=0) > 1e-6


def test_gamma_sets_the_pressure_and_the_sound_speed():
    final = run(*settings(gamma=3, scheme="cloverleaf"), deck=UNIFORM.format(2) + UNCAPPED).report[
        "final"
    ]
    assert final["pressure"] == pytest.approx(4)
    assert final["time"] == pytest.approx(0.7 / math.sqrt(12))


def test_exact_end_time_shortens_only_the_last_step():
    plain = run(deck_of("walls"), *settings(end_time=3.3))
    exact = run(deck_of("walls"), *settings(end_time=3.3, exact_end_time=1))
    assert plain.report["final"]["time"] > exact.report["final"]["time"] == 3.3
    assert exact.step_lines[:-1] == plain.step_lines[:-1]
    assert "control      end" in exact.step_lines[-1]


def test_summaries_come_at_the_start_at_their_frequency_and_at_the_end():
    def steps(frequency):
        result = run(deck_of("walls"), *settings(end_step=10, summary_frequency=frequency))
        return [summary["step"] for summary in result.report["summaries"]]

    assert steps(4) == [0, 4, 8, 10]
    assert steps(5) == [0, 5, 10]
    assert steps(0) == [0, 10]


@cases("ranks", quick=[4], slow=[1])
def test_the_first_negative_energy_draws_one_warning_with_its_step_and_cell(ranks):
    def negative_cells(step):
        energy = run_for_fields(deck_of("undershoot"), *settings(end_step=step))[1]["energy"]
        return [(i, j) for j, row in enumerate(energy, 1) for i, e in enumerate(row, 1) if e < 0]

    assert negative_cells(12) == []
    i, j = negative_cells(13)[0]
    result = run(deck_of("undershoot"), "--strict", ranks=ranks)
    (warning,) = result.report["warnings"]
    assert warning.startswith(f"at step 13 the energy is below zero in cell {i}, {j} ")
    assert (result.code, result.stderr.count(warning), result.log.count(warning)) == (0, 1, 1)
