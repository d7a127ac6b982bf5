"""clover-compare takes this solver's own clover.out in place of a report."""

import json

import pytest
from support import accurate
from support.answers import deck_of
from support.cases import cases
from support.made_up_reports import csv_rows, tool
from support.running import BINARY, ROOT, run, settings

WALLS = [deck_of("walls"), *settings(end_step=6)]


def compared(folder, *texts):
    """What the tool printed, and its compare.json if it wrote one."""
    names = [f"{place}.out" for place in range(len(texts))]
    for name, text in zip(names, texts, strict=True):
        (folder / name).write_text(text if isinstance(text, str) else json.dumps(text))
    arguments = [*names, "--out=.", "--fail-slower=1000000000", "--binary", BINARY]
    done = tool("tools/compare_runs.py", *arguments, folder=folder, flags=["-S"])
    result = folder / "compare.json"
    return done, json.loads(result.read_text()) if result.exists() else None


@cases(
    "problem",
    quick=[[deck_of("tracers_periodic"), "--replicate=2x1", *settings(end_step=6)]],
    slow=[WALLS, [*WALLS, "--arithmetic=fast"], [accurate.deck_of("jet")]],
)
def test_a_log_is_judged_by_digest_as_its_report_is(tmp_path, problem):
    result = run(*problem)
    odd = result.log.replace(result.digest, 16 * "0")
    done, found = compared(tmp_path, result.report, result.log, odd)
    answers = {each["reports"][0]: each["answer"] for each in found["runs"]}
    assert answers == {"0.out": "reference", "1.out": "digests agree", "2.out": "digests differ"}
    assert (done.returncode, "2 logs, 1 report from 1 host" in done.stdout) == (1, True)
    assert "Differs in" not in done.stdout
    seconds = [each["wall_seconds"][0] for each in found["runs"]]
    assert seconds == pytest.approx([result.report["wall_seconds"]] * 3, abs=1e-6)


def test_a_log_of_other_physics_is_named(tmp_path):
    other = run(*WALLS, *settings(conserve_energy=1))
    (finding,) = compared(tmp_path, run(*WALLS).log, other.log)[1]["findings"]
    assert finding["text"].endswith("it is a different problem, by conserve_energy")


def test_a_log_stands_beside_another_ports_with_its_kernels(tmp_path):
    theirs = (ROOT / "tests/logs/fortran.out").read_text()
    done, found = compared(tmp_path, run(deck=theirs).log, theirs)
    assert (done.returncode, found["runs"][1]["answer"]) == (0, "summary agrees, to 4 digits")
    regions = {row["region"] for row in csv_rows(tmp_path / "compare.csv") if row["run"] == "0.out"}
    assert {"pdv", "advec_cell"} <= regions


def test_logs_are_repeats_only_under_a_label(tmp_path):
    plain, labelled = run(*WALLS).log, run(*WALLS, "--label=mine").log
    runs = compared(tmp_path, plain, plain, labelled, labelled)[1]["runs"]
    assert [(each["name"], len(each["reports"])) for each in runs] == [
        ("0.out", 1),
        ("1.out", 1),
        ("mine", 2),
    ]


def test_an_accurate_log_of_0_3_is_of_the_scheme_that_has_been_corrected(tmp_path):
    result = run(*WALLS, *settings(scheme="accurate"))
    old = "clover_leaf 0.3.0\n" + result.log.partition("\n")[2].replace(result.digest, 16 * "0")
    (finding,) = compared(tmp_path, result.log, old)[1]["findings"]
    assert "has been corrected since" in finding["text"]


@cases(
    ("arguments", "output", "cause"),
    quick=[
        ([ROOT / "tests/deck-cases/breaks_down.in"], "log", "the solution broke down"),
        ([*WALLS, "--expect", 16 * "0"], "log", "missed its expected answer"),
    ],
    slow=[(WALLS, "stdout", "is a run's standard output")],
)
def test_a_log_that_gives_no_answer_says_why(tmp_path, arguments, output, cause):
    done, _ = compared(tmp_path, run(*WALLS).report, getattr(run(*arguments), output))
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr


def test_a_log_that_is_cut_short_is_named(tmp_path):
    log = run(*WALLS).log
    done, _ = compared(tmp_path, log, log[: log.index("Calculation complete")], log[:200])
    assert (
        "1.out is cut short, at step 6" in done.stderr,
        "2.out is cut short" in done.stderr,
    ) == (
        True,
        True,
    )
