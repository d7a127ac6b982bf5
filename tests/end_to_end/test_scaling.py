import base64
import copy
import csv
import json
import os
import subprocess
import sys
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from support.answers import deck_of
from support.made_up_reports import HOSTILE, csv_rows, made_up, page_in, saved, tables_of, tool
from support.running import BINARY, ROOT, environment, run, settings

from clover_leaf.reporting.common import BenchmarkError
from clover_leaf.reporting.reports import WHOLE_RUN
from clover_leaf.scaling import launch
from clover_leaf.scaling.metrics import study_of
from clover_leaf.scaling.plots import curves_of

# However busy this machine is.
UNSTARVED = {"by_rank": None}


def script(name, *arguments):
    command = [sys.executable, ROOT / "tools" / name, *arguments]
    return subprocess.run(command, env=environment(), capture_output=True, text=True, check=False)


def scale(folder, *arguments):
    result = script("scaling.py", "--out", folder, "--binary", BINARY, "--repeats=1", *arguments)
    assert result.returncode == 0, result.stderr
    return json.loads((folder / "scaling.json").read_text())


def test_a_study_writes_its_three_files(tmp_path):
    many = len(os.sched_getaffinity(0)) + 1
    study = scale(
        tmp_path,
        deck_of("walls"),
        "--ranks=1,2",
        f"--threads=1,{many}",
        "--",
        "--schedule=per-kernel",
    )
    points = {
        (r["ranks"], r["threads"]): r["oversubscribed"]
        for r in study["rows"]
        if r["region"] == WHOLE_RUN
    }
    assert points == {(1, 1): False, (2, 1): many < 3, (1, many): True, (2, many): True}
    assert (study["digests"], study["run"]["schedule"]) == (["58a020fe2f1e57cb"], "per-kernel")
    assert study["peaks"]["flops_per_second"] > 0
    with (tmp_path / "scaling.csv").open() as table:
        assert [row["region"] for row in csv.DictReader(table)] == [
            row["region"] for row in study["rows"]
        ]
    page = ElementTree.fromstring((tmp_path / "report.html").read_text())
    assert [image.get("src")[:18] for image in page.iter("img")] == ["data:image/svg+xml"] * 5
    assert len(list(page.iter("table"))) == 6


@pytest.mark.slow
def test_a_weak_study_grows_the_mesh(tmp_path):
    study = scale(
        tmp_path, deck_of("tube_x"), "--weak", "--threads=1,2,4", "--", *settings(end_step=2)
    )
    assert len(study["digests"]) == 3
    x, y = study["run"]["x_cells"], study["run"]["y_cells"]
    meshes = [(r["x_cells"], r["y_cells"]) for r in study["rows"] if r["region"] == WHOLE_RUN]
    assert meshes == [(x, y), (x, 2 * y), (2 * x, 2 * y)]


@pytest.fixture(scope="module")
def report():
    return run(deck_of("walls"), "--profile", *settings(end_step=2)).report | UNSTARVED


def as_if(report, threads, pdv, barrier=0.0, slowest=None):
    """The report of a run that spent its time in pdv and at barriers."""

    def region(name, seconds, most):
        spread = {"min": seconds, "avg": seconds, "max": seconds}
        return {
            "name": name,
            "parent": None if name == "step" else "step",
            "exclusive": spread,
            "inclusive": spread,
            "thread": {"max": most},
            "thread_deviation": 0.5,
            "flops": 6e9,
            "bytes": 3e9,
        }

    made = copy.deepcopy(report)
    made["run"]["threads"], made["wall_seconds"] = threads, pdv + barrier
    made["profile"] = [
        region("step", pdv + barrier, 0),
        region("pdv", pdv, slowest or pdv),
        region("barrier", barrier, 0),
    ]
    return made


def test_the_figures(report):
    repeats = [
        as_if(report, 4, 9),
        as_if(report, 4, 3, barrier=1, slowest=3.75),
        as_if(report, 4, 2),
    ]
    rows = {
        (row.region, row.threads): row
        for row in study_of([*repeats, as_if(report, 1, 9)], weak=False).rows
    }
    pdv, whole = rows["pdv", 4], rows[WHOLE_RUN, 4]
    assert (pdv.coverage, pdv.max_thread_seconds, pdv.wall_seconds, pdv.balanced_speed_up) == (
        75,
        3.75,
        3,
        1.25,
    )
    assert (pdv.gflops, pdv.efficiency, pdv.potential_speed_up) == pytest.approx((2, 0.75, 18.75))
    assert (whole.speed_up, whole.balanced_speed_up) == pytest.approx((2.25, 4 / 3))
    assert rows["barrier", 4].efficiency is None


def test_weak_efficiency_allows_for_the_larger_mesh(report):
    larger = as_if(report, 4, 10) | {"digest": "other"}
    larger["run"]["y_cells"] *= 4
    assert study_of([as_if(report, 1, 8), larger], weak=True).points()[
        1
    ].efficiency == pytest.approx(0.8)


def test_runs_that_disagree_are_refused(report):
    with pytest.raises(BenchmarkError, match="different digests"):
        study_of([report, report | {"digest": "other"}], weak=False)


def test_a_report_from_files_made_elsewhere(report, tmp_path):
    for threads in [1, 64]:
        made = as_if(report, threads, 1)
        made["run"]["deck"] = "<b>&.in"
        (tmp_path / f"{threads}.json").write_text(json.dumps(made))
    assert len(scale(tmp_path, "--from", tmp_path / "1.json", tmp_path / "64.json")["rows"]) == 6
    assert "&lt;b&gt;&amp;.in" in (tmp_path / "report.html").read_text()
    refused = script("scaling.py", "--out", tmp_path / "again", "--from", tmp_path / "scaling.json")
    assert (refused.returncode, "--profile" in refused.stderr) == (2, True)


def test_launchers():
    words = launch.launch_words
    assert words(None, 1, 8, pins=True) == []
    assert (
        " ".join(words("srun -p debug", 2, 8, pins=True))
        == "srun -p debug -n 2 --cpus-per-task 8 --cpu-bind cores"
    )
    assert " ".join(words("aprun -n {ranks} -d {threads}", 2, 8, pins=True)) == "aprun -n 2 -d 8"


@pytest.mark.parametrize("identity", ["mpiexec (OpenRTE) 4.1.4", "mpirun (Open MPI) 5.0.5"])
def test_open_mpi_is_pinned_by_either_name(tmp_path, identity):
    launcher = tmp_path / "mpiexec"
    launcher.write_text(f"#!/bin/sh\necho '{identity}'\n")
    launcher.chmod(0o755)
    words = launch.launch_words(str(launcher), 2, 8, pins=True)
    assert " ".join(words[1:]) == "-n 2 --map-by slot:PE=8 --bind-to core"


def test_a_core_with_two_hardware_threads_gets_one_thread(tmp_path, monkeypatch):
    for cpu in range(4):
        (tmp_path / f"cpu{cpu}/topology").mkdir(parents=True)
        (tmp_path / f"cpu{cpu}/topology/thread_siblings_list").write_text(
            f"{cpu % 2},{cpu % 2 + 2}"
        )
    monkeypatch.setattr(launch, "CPUS", tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1, 2, 3})
    monkeypatch.delenv("OMP_PLACES", raising=False)
    assert launch.cores_here() == 2
    assert [launch.can_pin(None, ranks, 1) for ranks in (2, 4)] == [True, False]
    assert launch.thread_settings(2, pins=True)["OMP_PLACES"] == "cores"


def columns(table, *headings):
    return [[row[table[0].index(heading)] for heading in headings] for row in table[1:]]


@pytest.mark.slow
def test_the_tables_of_a_strong_study_over_ranks(tmp_path):
    spent = {"pdv": 2, "pack": 0.25, "wait": 0.5, "unpack": 0.25, "walls": 0.5, "reduction": 0.5}
    reports = [made_up({"pdv": 6, "walls": 2}), made_up(spent, ranks=4, nodes=2)]
    scale(tmp_path, "--from", *saved(tmp_path, reports))
    whole, costs, _, kernels = tables_of(page_in(tmp_path))
    assert columns(whole, "Ranks x threads", "Wall s", "Speed-up", "Efficiency") == [
        ["1 x 1", "8.0000", "1.00", "1.00"],
        ["4 x 1", "4.0000", "2.00", "0.50"],
    ]
    assert costs[1][4:] == ["0.0000", "0.0", "0.0000", "0.0000", "0.0"]
    assert costs[2] == [
        "4 x 1",
        "2",
        "64 x 64",
        "1x2",
        "1.0000",
        "25.0",
        "0.5000",
        "0.5000",
        "12.5",
    ]
    assert kernels[2] == [
        "pdv",
        "50.0",
        "2.0000",
        "2.0000",
        "0.5000",
        "3.0",
        "1.00",
        "0.75",
        "12.5",
    ]


@pytest.mark.slow
def test_the_tables_of_a_weak_study(tmp_path):
    larger = made_up({"pdv": 8, "wait": 2}, ranks=4, x_cells=128, y_cells=128) | {"digest": "0"}
    files = saved(tmp_path, [made_up({"pdv": 8}), larger])
    scale(tmp_path, "--weak", "--from", *files)
    whole, costs, *_ = tables_of(page_in(tmp_path))
    assert columns(whole, "Speed-up", "Efficiency") == [["1.00", "1.00"], ["3.20", "0.80"]]
    assert columns(costs, "Cells", "Halos %") == [["64 x 64", "0.0"], ["128 x 128", "20.0"]]
    refused = script("scaling.py", "--out", tmp_path, "--from", *files)
    assert (refused.returncode, "needs --weak" in refused.stderr) == (2, True)


@pytest.mark.parametrize(
    "change",
    [
        {"label": "other"},
        {"build": {"flags": "-O0"}},
        {"machine": {"device": "other"}},
        {"machine": {"host": "node02"}},
        {"backend": "loops"},
        {"schedule": "per-kernel"},
    ],
    ids=str,
)
def test_other_builds_and_machines_are_other_series(change):
    reports = [made_up({"pdv": 4}), made_up({"pdv": 2}, threads=2)]
    reports += [made_up({"pdv": 100}, **change), made_up({"pdv": 100}, threads=2, **change)]
    study = study_of(reports, weak=False)
    assert [[(p.wall_seconds, p.speed_up) for p in line] for _, line in curves_of(study)] == [
        [(4, 1), (2, 2)],
        [(100, 1), (100, 1)],
    ]


def test_jobs_on_any_nodes_make_one_curve_over_ranks():
    reports = [
        made_up({"pdv": 1}, machine={"host": f"nid{ranks}"}, job="7", ranks=ranks, threads=threads)
        for ranks in (1, 2, 4)
        for threads in (1, 2)
    ]
    curves = curves_of(study_of(reports, weak=False))
    assert {name: [point.ranks for point in line] for name, line in curves} == {
        "1 thread a rank": [1, 2, 4],
        "2 threads a rank": [1, 2, 4],
    }


def test_runs_on_more_nodes_are_not_repeats():
    with pytest.raises(BenchmarkError, match="2 x 1 differ in nodes"):
        study_of([made_up({"pdv": 1}, ranks=2, nodes=nodes) for nodes in (1, 2)], weak=False)


def test_a_restarted_run_is_charged_for_its_own_steps():
    restarted = made_up({"pdv": 2}, threads=2, x_cells=128) | {"summaries": [{"step": 5}]}
    assert study_of([made_up({"pdv": 4}), restarted], weak=True).points()[1].efficiency == 1


def test_labels_stay_text(tmp_path):
    labels = [HOSTILE, "_$x^$"]
    files = saved(tmp_path, [made_up({"pdv": 1}, label=label) for label in labels])
    done = script("scaling.py", "--out", tmp_path, "--from", *files)
    assert (done.returncode, done.stderr, "\x1b" in done.stdout) == (0, "", False)
    assert csv_rows(tmp_path / "scaling.csv")[0]["series"].startswith("'=1+1 <script>")
    page = page_in(tmp_path)
    assert (tables_of(page)[0][0][1][:13], list(page.iter("script"))) == ("=1+1 <script>", [])
    plot = ElementTree.fromstring(base64.b64decode(next(page.iter("img")).get("src").split(",")[1]))
    assert "_$x^$: 1 thread a rank" in "".join(plot.itertext())


@pytest.mark.parametrize("spelling", ["scaling.json", "link.json"])
def test_a_report_is_never_written_over_its_source(tmp_path, spelling):
    text = json.dumps(made_up({"pdv": 1}))
    (tmp_path / "scaling.json").write_text(text)
    os.link(tmp_path / "scaling.json", tmp_path / "link.json")
    done = script("scaling.py", "--out", tmp_path, "--from", tmp_path / spelling)
    assert (done.returncode, "would replace" in done.stderr) == (2, True)
    assert (tmp_path / "scaling.json").read_text() == text


def test_a_weak_study_of_a_periodic_deck_checks_every_point_by_its_copies():
    deck = [ROOT / "tests/extensions/periodic.in", "--profile", *settings(end_step=2)]
    one, two = (run(*deck, f"--replicate=1x{k}", threads=k).report | UNSTARVED for k in (1, 2))
    assert study_of([one, two], weak=True).notes == [
        f"Every copy of the deck, at every point, has the digest {one['digest']}."
    ]
    two["copies"]["digest"] = "0" * 16
    host = two["run"]["machine"]["host"]
    with pytest.raises(BenchmarkError, match=f"different digests: .*; 0{{16}} at 1 x 2 on {host}"):
        study_of([one, two], weak=True)


def test_a_report_says_what_it_measured_and_needs_no_matplotlib(tmp_path):
    build = {"commit": "abc123", "flags": "-O7", "mpi": "Some MPI 9"}
    reports = [
        made_up({"pdv": 4 / k}, build, {"host": f"nid{k}"}, job="7", threads=k, started=f"203{k}")
        for k in (1, 2)
    ]
    reports[1]["figure_of_merit"] = 12345
    files = saved(tmp_path, reports)
    done = tool("tools/scaling.py", "--from", *files, "--out", tmp_path, flags=["-S"])
    assert (done.returncode, "matplotlib" in done.stdout) == (0, True), done.stderr
    page = page_in(tmp_path)
    facts = {term.text: text.text for term, text in pairwise(page.find("body/dl"))}
    names = ["Host", "Date", "Commit", "Flags", "MPI"]
    assert [facts[name] for name in names] == ["nid1, nid2", "2031 to 2032", *build.values()]
    assert columns(tables_of(page)[0], "Cell-steps/s") == [["1.024e+04"], ["1.234e+04"]]
    row = csv_rows(tmp_path / "scaling.csv")[2]
    keys = ["region", *map(str.lower, names), "figure_of_merit"]
    wanted = [WHOLE_RUN, "nid2", "2032", "abc123", "'-O7", "Some MPI 9", "12345.0"]
    assert [row[key] for key in keys] == wanted
