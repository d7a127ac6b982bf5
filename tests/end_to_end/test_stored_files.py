"""The reports and checkpoints of every release, none of which knew all of today's keywords."""

import json

import pytest
from support.answers import assert_known_answer, deck_of
from support.made_up_reports import PLAIN, PROFILED, csv_rows, saved, tool
from support.running import ROOT, run, settings

CHECKPOINTS = ROOT / "tests/checkpoints"
REPLICATED = PLAIN.with_name("0.2.0-replicated.json")
SMALL = [ROOT / "clover.in", *settings(x_cells=64, y_cells=64, test_problem=0, end_step=10)]
TWO_TILES = [deck_of("overlap"), "--replicate=2x1"]
TWO_TILES += settings(x_cells=11, y_cells=9, gamma=1.6, sealed_walls=1, summary_frequency=0)
on_reports = pytest.mark.parametrize(
    ("report", "problem"), [(PLAIN, SMALL), (PROFILED, SMALL), (REPLICATED, TWO_TILES)]
)


@on_reports
def test_a_report_judges_a_strict_run(report, problem):
    arguments = [*problem, "--strict", "--expect", report]
    assert run(*arguments).report["test"]["passed"]
    other = run(*arguments, *settings(y_gravity=-1))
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


def test_a_checkpoint_of_format_2_restarts():
    result = run(deck_of("all_options"), "--restart", CHECKPOINTS / "version_2.h5")
    assert_known_answer("all_options", result)
    assert result.report["summaries"][0]["step"] == 15


def compare(folder, *paths):
    done = tool("tools/compare_runs.py", *paths, "--out=out", folder=folder)
    rows = csv_rows(folder / "out/compare.csv")
    return done.stdout, [row["answer"] for row in rows if row["region"] == "whole run"]


@pytest.mark.parametrize("order", [1, -1])
@on_reports
def test_clover_compare_takes_a_missing_keyword_for_its_default(report, problem, order, tmp_path):
    same = run(*problem, *settings(min_timestep=1e-9)).report | {"digest": 16 * "0"}
    other = run(*problem, *settings(right_boundary="outflow", conserve_energy=1)).report
    same, other = saved(tmp_path, [same, other])
    assert compare(tmp_path, *[report, same][::order])[1] == ["reference", "digests differ"]
    text, answers = compare(tmp_path, *[report, other][::order])
    assert answers == ["reference", "not comparable"]
    assert "different problem, by right_boundary, conserve_energy." in text


def test_clover_compare_knows_a_later_releases_keywords(tmp_path):
    today = run(*SMALL).report
    later = json.loads(json.dumps(today)) | {"digest": 16 * "0"}
    later["run"]["settings"] |= {"conduction": 2, "movie_quality": 9}
    later["run"]["problem_defaults"]["conduction"] = 0
    assert "problem, by conduction." in compare(tmp_path, *saved(tmp_path, [today, later]))[0]
