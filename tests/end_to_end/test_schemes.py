"""Which scheme a deck gets, and what the log, the report and a checkpoint make of it."""

import json
import re

import h5py
import pytest
from support import accurate
from support.answers import deck_of
from support.cases import cases
from support.running import ROOT, run, settings

BLAST = """*clover
state 1 density=1 energy=1
state 2 density=2 energy=3 geometry=circle xmin=0.4 ymin=0.5 radius=0.3
x_cells=12 y_cells=9 xmax=1 ymax=1
"""
SHORT = BLAST + "end_step=6\n"
JET = accurate.deck_of("jet")


def scheme_of(result):
    assert result.code == 0, result.stderr
    return result.report["run"]["settings"]["scheme"]


def printed_deck(log):
    return re.search(r"(?ms)^\*clover$.*^\*endclover$", log)[0]


@pytest.mark.parametrize(
    ("words", "scheme", "reason"),
    [
        ("", "cloverleaf", "CloverLeaf can run the deck"),
        ("gamma=1.4 x_gravity=0 x_boundary=reflect", "cloverleaf", "CloverLeaf can run"),
        ("x_tracers=2 y_tracers=2 timestep_factor=0.5 exact_end_time", "cloverleaf", "can run"),
        ("top_boundary=outflow", "accurate", "a side that is not a wall"),
        ("x_boundary=periodic test_problem=0", "accurate", "a side that is not a wall"),
        ("y_gravity=-1 min_timestep=1e-7", "accurate", "has gravity"),
        ("gamma=1.5 max_timestep=1 end_time=0.01", "accurate", "a gamma other than 1.4"),
        ("state 3 density=1 pressure=2 geometry=point xmin=0 ymin=0", "accurate", "pressure"),
        ("gamma=1.5 conserve_energy", "cloverleaf", "names conserve_energy"),
        ("gamma=1.5 conserve_energy=0", "cloverleaf", "names conserve_energy"),
        ("y_boundary=periodic sealed_walls", "cloverleaf", "names sealed_walls"),
        ("gamma=1.5 test_problem=9", "cloverleaf", "names test_problem"),
        ("left_boundary=inflow sealed_walls test_problem=9", "accurate", "an inflow side"),
        ("scheme=accurate conserve_energy exact_end_time", "accurate", "the deck says so"),
        ("scheme=cloverleaf y_gravity=-1", "cloverleaf", "the deck says so"),
    ],
)
def test_the_log_gives_the_scheme_and_why_and_a_deck_of_the_same_problem(words, scheme, reason):
    result = run(deck=SHORT + words)
    assert scheme_of(result) == scheme
    assert re.search(rf"(?m)^ Scheme +{scheme}, because .*{reason}", result.log)
    is_plain = "can run" in reason
    assert (f" scheme={scheme}\n" in result.log) != is_plain
    again = run(deck=printed_deck(result.log))
    assert again.report["run"]["settings"] == result.report["run"]["settings"]
    assert again.digest == result.digest


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("scheme=acurate", "6: unknown scheme 'acurate'; did you mean accurate?"),
        ("scheme=ppm", "6: unknown scheme 'ppm'; give cloverleaf or accurate"),
        ("scheme=cloverleaf\ntop_boundary=inflow", "7: top_boundary=inflow needs scheme=accurate"),
        ("x_boundary=inflow\nscheme=cloverleaf", "6: x_boundary=inflow needs scheme=accurate"),
        ("scheme=accurate\nconserve_energy=0", "7: conserve_energy cannot be turned off"),
        ("sealed_walls=off\nx_boundary=inflow", "6: sealed_walls cannot be .* an inflow side"),
        ("gamma=2\nexact_end_time=0", "7: exact_end_time cannot .* or give scheme=cloverleaf"),
    ],
)
def test_bad_input_gets_its_line_and_cause(words, message):
    result = run(deck=SHORT + words)
    assert result.code == 2
    assert re.search("clover.in:" + message, result.stderr)


def test_a_published_answer_is_of_cloverleafs_scheme():
    result = run(*settings(scheme="accurate"))
    assert result.code == 1
    assert "answer of CloverLeaf's scheme" in result.report["warnings"][0]


def test_a_state_may_paint_only_what_is_beyond_an_inflow_side():
    assert run(JET, "--strict", "--check").code == 0
    for sides in [
        {"left_boundary": "outflow"},
        {"left_boundary": "reflect", "top_boundary": "inflow"},
    ]:
        assert "state 2 covers no cell" in run(JET, "--check", *settings(**sides)).stderr


def test_bounds_and_ends_that_are_not_given_are_null_and_match_only_each_other(tmp_path):
    timed = BLAST + "scheme=accurate end_time=0.05"
    report = run(deck=timed).report
    given = report["run"]["settings"]
    unset = ["initial_timestep", "min_timestep", "max_timestep", "end_step"]
    assert [given[name] for name in unset] == [None] * 4
    assert report["final"]["time"] == 0.05
    (tmp_path / "first.json").write_text(json.dumps(report))
    expect = ["--strict", "--expect", tmp_path / "first.json"]
    assert run(*expect, deck=timed).report["test"]["passed"]
    assert "differ: max_timestep\n" in run(*expect, deck=timed + " max_timestep=1").stderr


def test_end_step_alone_leaves_no_end_time():
    deck = "*clover\nstate 1 density=1 energy=1\nx_cells=1 y_cells=1 scheme=accurate end_step=2"
    result = run(deck=deck)
    assert result.report["run"]["settings"]["end_time"] is None
    assert result.report["final"]["time"] > 10


@pytest.mark.parametrize(
    ("theirs", "ours"), [("cloverleaf", "accurate"), ("accurate", "cloverleaf")]
)
def test_expecting_the_other_scheme_gives_the_line_to_add(theirs, ours, tmp_path):
    report = run(deck=SHORT + f"scheme={theirs}").report
    if theirs == "cloverleaf":  # as earlier releases wrote it
        del report["run"]["settings"]["scheme"]
    (tmp_path / "theirs.json").write_text(json.dumps(report))
    deck = SHORT + "gamma=1.5" * (ours == "accurate")
    result = run("--expect", tmp_path / "theirs.json", deck=deck)
    assert result.code == 1
    assert result.report["error"].endswith(f"add this line to the deck: scheme={theirs}")


@pytest.mark.parametrize(
    ("scheme", "words", "file_format"),
    [("cloverleaf", "gamma=1.5", 1), ("cloverleaf", "x_boundary=periodic", 2), ("accurate", "", 3)],
)
def test_a_restart_takes_the_checkpoints_scheme(scheme, words, file_format, tmp_path):
    deck, path = f"{SHORT}{words}\n", tmp_path / "half.h5"
    run(f"--checkpoint={path}", *settings(scheme=scheme, end_step=3), deck=deck)
    with h5py.File(path) as file:
        assert file.attrs["format"] == file_format
        assert ("scheme" in file.attrs) == (scheme == "accurate")
    rest = run("--restart", path, deck=deck)
    assert rest.digest == run(*settings(scheme=scheme), deck=deck).digest
    assert f"{scheme}, because the checkpoint" in rest.log
    other = "accurate" if scheme == "cloverleaf" else "cloverleaf"
    refused = run("--restart", path, *settings(scheme=other), deck=deck)
    assert (refused.code, f"its scheme is {scheme}, and" in refused.stderr) == (2, True)


def test_a_restart_must_match_what_lies_beyond_an_inflow_side(tmp_path):
    path = tmp_path / "early.h5"
    run(JET, f"--checkpoint={path}", *settings(end_step=2))
    result = run(JET, "--restart", path, "--set=state 2 xvel=18")
    assert (result.code, "state 2's xvel is 19" in result.stderr) == (2, True)


def test_a_missing_checkpoint_is_not_taken_for_one_of_cloverleafs_scheme():
    result = run("--restart=nothing.h5", deck=SHORT + "x_boundary=inflow")
    assert (result.code, "nothing.h5: No such file" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("change", "is_told"),
    [
        ({}, True),
        ({"end_step": 1}, False),
        ({"conserve_energy": 1, "sealed_walls": 1}, False),
        ({"scheme": "cloverleaf", "x_boundary": "outflow"}, False),
        ({"scheme": "cloverleaf", "y_gravity": 1e-3}, False),
    ],
)
def test_a_notice_tells_of_energy_that_a_closed_box_has_lost(change, is_told):
    result = run(deck_of("impact"), *settings(**change))
    first, *_, last = (summary["total_energy"] for summary in result.report["summaries"])
    notice = f"lost {100 * (1 - last / first):.3g} % of this closed box's energy"
    assert [text.count(notice) for text in (result.stderr, result.log)] == [is_told] * 2
    assert ("scheme=accurate" in result.stderr) == is_told


CGS = "*clover\nx_cells=40 y_cells=1 xmax=3e18 ymax=1e17\nstate 1 density=1e-24 energy=0 xvel=1e7\n"
COLLIDING = CGS + "state 2 density=1e-24 energy=0 xvel=-1e7 geometry=rectangle"
COLLIDING += " xmin=1.5e18 xmax=3e18 ymin=0 ymax=1e17\n"


@pytest.mark.parametrize(
    ("deck", "is_told"),
    [
        (COLLIDING, True),
        (CGS + "sealed_walls", True),
        (SHORT + "xmax=1e9 ymax=1e9", True),
        (COLLIDING + "scheme=accurate", False),
        (CGS + "x_boundary=periodic scheme=cloverleaf", False),
        (SHORT, False),
    ],
    ids=["streams", "wall", "pressures", "accurate", "uniform", "ordinary"],
)
def test_a_notice_tells_of_a_floor_that_is_large_in_the_decks_units(deck, is_told):
    result = run("--check", deck=deck)
    assert result.code == 0
    assert bool(re.search("notice: .*floor of 1e-16.*scheme=accurate", result.stderr)) == is_told


@cases("number", quick=[1, 5], slow=[2, 3, 4])
def test_the_published_problems_are_cloverleafs_and_in_good_units(number):
    result = run(ROOT / f"decks/test_problem_{number}.in", "--check", "--ranks=1")
    assert "cloverleaf, because" in result.stdout
    assert "floor" not in result.stderr
