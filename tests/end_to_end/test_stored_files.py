"""The reports and checkpoints of every release, none of which knew all of today's keywords."""

import json

import h5py
from support.answers import deck_of
from support.cases import cases, rotated
from support.made_up_reports import PLAIN, PROFILED, csv_rows, saved, tool
from support.running import ROOT, run, settings

CHECKPOINTS = ROOT / "tests/checkpoints"
REPLICATED = PLAIN.with_name("0.2.0-replicated.json")
SMALL = [ROOT / "decks/test_problem_2.in"]
SMALL += settings(x_cells=64, y_cells=64, test_problem=0, end_step=10)
TWO_TILES = [deck_of("overlap"), "--replicate=2x1"]
TWO_TILES += settings(x_cells=11, y_cells=9, gamma=1.6, sealed_walls=1, summary_frequency=0)
TRACED = PLAIN.with_name("0.2.0-tracers.json")
HEATED = [deck_of("tracers_periodic"), *settings(x_cells=12, y_cells=9, conserve_energy=1)]
HEATED += settings(end_step=20)
PROBLEMS = {PLAIN: SMALL, PROFILED: SMALL, REPLICATED: TWO_TILES, TRACED: HEATED}
FAST = PLAIN.with_name("0.3.0-fast.json")
FAST_IMPACT = [deck_of("impact"), "--arithmetic=fast"]
FAST_IMPACT += settings(x_cells=12, y_cells=9, end_step=20)
ACCURATE = PLAIN.with_name("0.3.0-accurate.json")
JET = CHECKPOINTS / "version_3_inflow.in"


@cases("report", quick=[PLAIN, REPLICATED, TRACED], slow=[PROFILED])
def test_a_report_judges_a_strict_run(report):
    arguments = [*PROBLEMS[report], "--strict", "--expect", report]
    assert run(*arguments).report["test"]["passed"]
    other = run(*arguments, *settings(y_gravity=-1, scheme="cloverleaf"))
    assert (other.code, "these differ: y_gravity\n" in other.stderr) == (2, True)


def test_a_checkpoint_of_0_1_restarts_a_strict_run():
    arguments = [deck_of("two_steps"), "--restart", CHECKPOINTS / "version_1.h5"]
    # Its gas flows through the walls, which is the one warning.
    assert all("flows through" in text for text in run(*arguments).report["warnings"])
    sliver = CHECKPOINTS / "version_1_sliver.h5"
    assert run(deck_of("tube_x"), "--strict", "--restart", sliver).code == 0


def test_a_checkpoint_of_0_2_restarts_a_strict_run():
    checkpoint = CHECKPOINTS / "version_1_replicated.h5"
    result = run(*TWO_TILES, "--strict", "--restart", checkpoint, "--expect", REPLICATED)
    assert (result.report["summaries"][0]["step"], result.report["test"]["passed"]) == (40, True)


def test_a_checkpoint_of_88f9ec7_restarts_a_strict_run():
    checkpoint = CHECKPOINTS / "version_2_heat.h5"
    result = run(*HEATED, "--strict", "--restart", checkpoint, "--expect", TRACED)
    assert (result.report["summaries"][0]["step"], result.report["test"]["passed"]) == (10, True)


def test_a_checkpoint_with_every_option_gives_back_its_state():
    checkpoint = CHECKPOINTS / "version_2.h5"
    result = run(deck_of("all_options"), "--restart", checkpoint, "--set=end_step=15")
    with h5py.File(checkpoint) as file:
        assert result.digest == file.attrs["digest"].decode()


def test_a_fast_checkpoint_of_0_3_goes_on_to_that_releases_digest():
    checkpoint = CHECKPOINTS / "version_1_fast.h5"
    result = run(*FAST_IMPACT, "--strict", "--restart", checkpoint, "--expect", FAST)
    assert result.report["summaries"][0]["step"] == 10
    assert result.digest == json.loads(FAST.read_text())["digest"]


def test_an_accurate_checkpoint_of_0_3_opens_whole_and_resumes():
    arguments = [JET, "--strict", "--restart", CHECKPOINTS / "version_3_inflow.h5"]
    stored, opened = json.loads(ACCURATE.read_text()), run(*arguments)
    assert (opened.digest, opened.report["tracers"]) == (stored["digest"], stored["tracers"])
    resumed = run(*arguments, *settings(end_step=30))
    assert (resumed.code, resumed.report["run"]["settings"]["scheme"]) == (0, "accurate")
    first, last = resumed.report["summaries"]
    assert (first["step"], first["time"], last["step"]) == (20, stored["final"]["time"], 30)
    assert last["mass"] > first["mass"], "the jet goes on entering"


def test_an_axisymmetric_checkpoint_of_0_4_opens_whole_and_resumes():
    checkpoint = CHECKPOINTS / "version_4_round.h5"
    arguments = [checkpoint.with_suffix(".in"), "--strict", "--restart", checkpoint]
    opened = run(*arguments)
    with h5py.File(checkpoint) as file:
        stored = [file.attrs[name].decode() for name in ("digest", "tracer_digest")]
        assert file.attrs["format"] == 4
    assert [opened.digest, opened.report["tracers"]["digest"]] == stored
    first, last = run(*arguments, *settings(end_step=30)).report["summaries"]
    assert (first["step"], last["step"], last["mass"] > first["mass"]) == (20, 30, True)


def compare(folder, *paths):
    done = tool("tools/compare_runs.py", *paths, "--out=out", folder=folder)
    rows = csv_rows(folder / "out/compare.csv")
    return done.stdout, [row["answer"] for row in rows if row["region"] == "whole run"]


@rotated(report=[PLAIN, PROFILED, REPLICATED], order=[1, -1], quick=[(PLAIN, 1)])
def test_clover_compare_takes_a_missing_keyword_for_its_default(report, order, tmp_path):
    problem = PROBLEMS[report]
    same = run(*problem, *settings(min_timestep=1e-9)).report | {"digest": 16 * "0"}
    other = run(*problem, *settings(right_boundary="outflow", conserve_energy=1)).report
    same, other = saved(tmp_path, [same, other])
    assert compare(tmp_path, *[report, same][::order])[1] == ["reference", "digests differ"]
    text, answers = compare(tmp_path, *[report, other][::order])
    assert answers == ["reference", "not comparable"]
    assert "different problem, by right_boundary, conserve_energy." in text


def test_clover_compare_sets_a_report_of_88f9ec7_beside_todays(tmp_path):
    answers = compare(tmp_path, TRACED, *saved(tmp_path, [run(*HEATED).report]))[1]
    assert answers == ["reference", "digests agree"]


def test_clover_compare_knows_a_later_releases_keywords(tmp_path):
    today = run(*SMALL).report
    later = json.loads(json.dumps(today)) | {"digest": 16 * "0"}
    later["run"]["settings"] |= {"conduction": 2, "movie_quality": 9}
    later["run"]["problem_defaults"]["conduction"] = 0
    assert "problem, by conduction." in compare(tmp_path, *saved(tmp_path, [today, later]))[0]
