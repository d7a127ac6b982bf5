"""Runs that shared their CPUs with other work are named, and make no speed-up."""

import pytest
from support.made_up_reports import csv_rows, made_up, page_in, saved, tables_of, tool, with_cpu

from clover_leaf.scaling.metrics import study_of
from clover_leaf.scaling.plots import curves_of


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


def test_a_comparison_names_them_too(tmp_path):
    saved(tmp_path, [at(1, 33, 0.1), at(2, 10)])
    done = tool("tools/compare_runs.py", "0.json", "1.json", folder=tmp_path)
    assert "Other work starved 0.json of CPU time" in done.stdout
