"""Runs that shared their CPUs with other work are named, and make no speed-up."""

import json

import pytest
from matplotlib.figure import Figure
from support.made_up_reports import csv_rows, made_up, page_in, saved, tables_of, tool, with_cpu

from clover_leaf.scaling.metrics import study_of
from clover_leaf.scaling.plots import curves_of, plot_efficiency


def at(ranks, seconds, share=1):
    return with_cpu(share, made_up({"pdv": seconds}, ranks=ranks))


def curve_of(*reports):
    ((_, line),) = curves_of(study_of(list(reports), weak=False))
    return [(point.ranks, point.speed_up, point.repeats) for point in line]


def test_a_points_figures_come_from_its_other_repeats():
    reports = [at(1, 40, 0.1), at(1, 4), at(1, 8, 0.5), at(2, 2)]
    assert curve_of(*reports) == [(1, 1, 1), (2, 2, 1)]


def test_a_starved_point_is_not_the_base_of_the_others():
    assert curve_of(at(1, 40, 0.1), at(2, 2), at(4, 1), at(8, 3, 0.3)) == [(2, 1, 1), (4, 2, 1)]


@pytest.mark.parametrize(
    ("report", "is_starved"),
    [
        (at(2, 1, 0.7), True),
        (at(2, 1, 0.8), False),
        (at(1, 0.01, 0.5), False),
        (at(1, 0.01, 0.1), True),
        (with_cpu(0.2, made_up({"pdv": 1, "barrier": 2, "files": 2})), False),
        (with_cpu(0.1, made_up({"pdv": 1}, backend="cuda")), False),
        (with_cpu(0.1, made_up({"pdv": 1}, machine={"oversubscribed": True})), False),
    ],
    ids=["rival", "nearly", "blip", "short", "asleep", "gpu", "oversubscribed"],
)
def test_what_is_starved(report, is_starved):
    assert study_of([report], weak=False).points()[0].starved == is_starved


@pytest.mark.parametrize(("share", "speed_up"), [(1, "1.00"), (0.2, "")])
def test_every_output_names_them(tmp_path, share, speed_up):
    files = saved(tmp_path, [at(1, 33, 0.1), at(2, 10, share)])
    done = tool("tools/scaling.py", "--from", *files, "--out", tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    page = page_in(tmp_path)
    for text in (done.stdout, "".join(page.itertext())):
        assert "1 of 1 runs at 1 x 1 had a CPU for as little as 10 %" in text
    heading, *rows = tables_of(page)[0]
    assert [row[heading.index("Speed-up")] for row in rows] == ["", speed_up]
    first = csv_rows(tmp_path / "scaling.csv")[0]
    assert (rows[0][0], first["starved"], first["efficiency"]) == ("1 x 1 (starved)", "True", "")


def test_a_point_with_more_threads_than_cores_has_no_efficiency():
    crowded = made_up({"pdv": 1}, machine={"oversubscribed": True}, ranks=4)
    study = study_of([at(1, 4), at(2, 2), crowded], weak=False)
    last = study.at(study.points()[-1])
    assert {(row.speed_up, row.efficiency, row.potential_speed_up) for row in last} == {(None,) * 3}
    assert [note.startswith("Oversubscribed: 4 x 1 ") for note in study.notes] == [True]
    axes = Figure().subplots()
    plot_efficiency(axes, study)
    assert [line.get_xydata().tolist() for line in axes.lines[1:]] == [[[1, 1], [2, 1]]]


def test_such_a_point_is_not_the_base_of_the_others():
    crowded = made_up({"pdv": 40}, machine={"oversubscribed": True}, threads=2)
    points = study_of([crowded, at(2, 2), at(4, 1)], weak=False).points()
    assert [point.efficiency for point in points] == [None, 1, 1]


def test_a_study_names_them_before_its_tables(tmp_path):
    files = saved(tmp_path, [at(1, 33, 0.1), at(2, 10)])
    done = tool("tools/scaling.py", "--weak", "--from", *files, "--out", tmp_path, flags=["-S"])
    assert done.stdout.startswith("Starved: 1 of 1 runs at 1 x 1")
    assert page_in(tmp_path).find(".//p").text.startswith("Starved")


def test_a_comparison_names_them_before_its_verdict(tmp_path):
    saved(tmp_path, [at(2, 10), at(1, 33, 0.1)])
    done = tool("tools/compare_runs.py", "0.json", "1.json", "--fail-slower=5", folder=tmp_path)
    written = json.loads((tmp_path / "compare/compare.json").read_text())
    for text in (done.stdout, page_in(tmp_path / "compare").find(".//p").text, written["notes"][0]):
        assert text.startswith("Other work starved 1.json of CPU time")
    assert (done.returncode, "starved it of CPU time" in done.stderr) == (1, True)


def test_a_comparison_names_them_too(tmp_path):
    saved(tmp_path, [at(1, 33, 0.1), at(2, 10)])
    done = tool("tools/compare_runs.py", "0.json", "1.json", folder=tmp_path)
    assert "Other work starved 0.json of CPU time" in done.stdout
