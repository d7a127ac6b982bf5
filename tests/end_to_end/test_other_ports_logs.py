"""clover-compare sets other ports' logs beside our reports."""

import json
import re

import pytest
from support.made_up_reports import csv_rows, page_in, tables_of, tool
from support.running import BINARY, ROOT, run

from clover_leaf.compare.logs import read_log
from clover_leaf.compare.metrics import compare
from clover_leaf.compare.runs import Repeat
from clover_leaf.reporting.common import BenchmarkError

FORTRAN, CPP, OLDER_C, OPS = (
    (ROOT / f"tests/logs/{name}.out").read_text() for name in ("fortran", "cpp", "older_c", "ops")
)
# flang leaves out the zero before a point.
FLANG = re.sub(r"(?<= )0(?=\.)", " ", FORTRAN.replace("2.0000000000000000", ".48"))
ENDING = "Calculation complete"


@pytest.fixture(scope="module")
def ours():
    report = run("--profile", "--schedule=per-kernel", deck=FORTRAN).report
    return report | {"wall_seconds": 1, "by_rank": None}


def compare_files(folder, files, *arguments):
    for name, text in files.items():
        (folder / name).write_text(text)
    fixed = ["--out=.", "--binary", BINARY]
    return tool("tools/compare_runs.py", *files, *fixed, *arguments, folder=folder, flags=["-S"])


def repeat_of(source, path="it"):
    if isinstance(source, dict):
        return Repeat(path, source)
    log = read_log(source, path, str(BINARY))
    return Repeat(path, log.report, log)


def findings(*sources):
    repeats = [repeat_of(source, f"{place}.out") for place, source in enumerate(sources)]
    return [f"{each.kind}: {each.text}" for each in compare(repeats, [], False, 1000).findings]


def test_both_ports_beside_a_report(tmp_path, ours):
    files = {"ours.json": json.dumps(ours), "1.3.json": FORTRAN.replace("\n", "\r\n"), "cpp": CPP}
    done = compare_files(tmp_path, files)
    assert (done.returncode, "The answers agree" in done.stdout) == (0, True), done.stderr
    runs, summaries, facts, figures = tables_of(page_in(tmp_path))
    assert [(row[0], *row[2:4], row[5]) for row in runs[1:]] == [
        ("cpp", "4", "4.000", "summary agrees, to 7 digits"),
        ("1.3.json", "2", "2.000", "summary agrees, to 4 digits"),
        ("ours.json", "1", "", "reference"),
    ]
    assert ["Kinetic energy", "0.05460301", "0.05460", "0.05460301"] in summaries
    assert ["Ranks", "1", "2", "4"] in facts
    assert ["Threads", "1", "3", ""] in facts
    assert ["Exact", "yes", "unknown", "unknown"] in facts
    assert "Compiler" not in [row[0] for row in facts]
    by_name = {row[0]: row[2] for row in figures}
    names = ["figure of merit, cell-steps/s", "pdv, s", "advec_cell, s", "mpi halo exchange, s"]
    assert [by_name[name] for name in names] == ["864", "0.5", "1", "0.25"]
    assert "1.3.json: a log prints only 4 digits" in done.stdout
    assert {row["run"] for row in csv_rows(tmp_path / "compare.csv")} == set(files)


@pytest.mark.parametrize(
    ("log", "seconds", "digits"),
    [(OLDER_C, 3, 8), (OPS, 5, 4), (FLANG, 0.48, 4)],
    ids=["older C", "OPS", "flang"],
)
def test_a_whole_log_of_another_layout_is_read(tmp_path, ours, log, seconds, digits):
    done = compare_files(tmp_path, {"ours.json": json.dumps(ours), "it": log}, "--fail-slower=1000")
    assert done.returncode == 0, done.stderr
    theirs = json.loads((tmp_path / "compare.json").read_text())["runs"][1]
    assert theirs["wall_seconds"] == [seconds]
    assert theirs["answer"] == f"summary agrees, to {digits} digits"


def test_flangs_profile_is_read():
    assert repeat_of(FLANG).report["profile"] == repeat_of(FORTRAN).report["profile"]


@pytest.mark.parametrize(
    ("mode", "energy", "code"),
    [
        ("--fail-slower=100", "5.460301e-02", 0),
        ("--fail-slower=99", "5.460301e-02", 1),
        ("--fail-slower=100", "5.470301e-02", 1),
        ("--by-host", "5.460301e-02", 0),
        ("--by-host", "5.470301e-02", 1),
    ],
)
def test_exit_codes_of_logs_alone(tmp_path, mode, energy, code):
    files = {"a": FORTRAN, "b": CPP.replace("5.460301e-02", energy)}
    assert compare_files(tmp_path, files, mode).returncode == code


@pytest.mark.parametrize(
    ("log", "old", "new", "cause"),
    [
        (FORTRAN, "0.5460E-01", "0.5461E-01", "kinetic energy 0.05461, not 0.05460301"),
        (FORTRAN, "0.2022E+02", "0.2023E+02", "mass 20.23, not 20.21991"),
        (FORTRAN, "0.5460E-01", "0.5460-101", "kinetic energy 5.460e-102"),
        (FORTRAN, "step:      2", "step:      3", "step 3, not 2"),
        (CPP, "5.460301e-02", "5.460401e-02", "kinetic energy 0.05460401, not 0.05460301"),
        (CPP, "5.460301e-02", "5.460321e-02", None),
    ],
    ids=range(6),
)
def test_an_answer_is_judged_to_the_digits_printed(ours, log, old, new, cause):
    found = findings(ours, log.replace(old, new))
    assert [each.startswith("wrong") and cause in each for each in found] == [True] * bool(cause)


def test_a_coarse_first_log_hides_no_difference_between_the_others(ours):
    (wrong,) = findings(FORTRAN, ours, CPP.replace("5.460301e-02", "5.460401e-02"))
    assert wrong.startswith("wrong: 2.out")
    (wrong,) = findings(FORTRAN, ours, ours | {"digest": "0", "run": ours["run"] | {"threads": 2}})
    assert "digest 0, not" in wrong


@pytest.mark.parametrize(
    ("log", "old", "new", "cause"),
    [
        (FORTRAN, "x_cells=36", "x_cells=37", "x_cells"),
        (FORTRAN, "1.23456789", "1.23456788", "states"),
        (CPP, "density 1.23457", "density 1.23456", "states"),
        (CPP, "circular", "point", "states"),
        (OLDER_C, "density 1.2346", "density 1.2345", "states"),
        (OPS, "x_cells=36", "x_cells=37", "x_cells"),
        (CPP, " xmin -1\n", "", "xmin"),
        (CPP.replace("end_step 2", "end_step 3"), "step: 2", "step: 3", "end_step"),
        # A limit that was not reached, and keywords that the other port ignores.
        (FORTRAN, "end_step=2", "end_step=2 end_time=0.5", None),
        (FORTRAN, "end_step=2", "end_step=2 gamma=2 use_fortran_kernels", None),
        (FORTRAN, "radius=1.0", "radius=1.0 xmax=7", None),
    ],
    ids=range(11),
)
def test_a_log_of_another_problem_is_named(ours, log, old, new, cause):
    expected = f"not comparable: 1.out cannot be judged: it is a different problem, by {cause}"
    assert findings(ours, log.replace(old, new)) == [expected] * bool(cause)


def timed(seconds, log=CPP):
    return log.replace("Wall clock 4", f"Wall clock {seconds}")


@pytest.mark.parametrize("seconds", [5, 40])
def test_one_slow_log_comes_with_a_word_about_noise(tmp_path, seconds):
    done = compare_files(tmp_path, {"a": CPP, "b": timed(seconds)})
    assert re.search("SLOW: b is .* than a; one run cannot tell that from noise", done.stdout)


def test_a_label_makes_logs_repeats(tmp_path):
    for name, seconds in {"a1": 4, "a2": 5, "a3": 4, "b1": 8, "b2": 9, "b3": 7}.items():
        (tmp_path / name).write_text(timed(seconds))
    labels = ["--label", "gcc", "a1", "a2", "a3", "--label", "clang", "b1", "b2", "b3"]
    done = compare_files(tmp_path, {}, *labels, "--fail-slower=10")
    runs = json.loads((tmp_path / "compare.json").read_text())["runs"]
    assert {run["name"]: run["wall_seconds"] for run in runs} == {
        "gcc": [4, 5, 4],
        "clang": [8, 9, 7],
    }
    assert done.returncode == 1
    assert "SLOW: clang is 100.0 % slower than gcc, in all 3 runs" in done.stdout
    assert "UNSTEADY: a2 is 25.0 % slower than a1, of the same set-up, which is" in done.stdout


def test_a_label_hides_no_other_answer_or_set_up(tmp_path):
    odd = CPP.replace("5.460301e-02", "5.470301e-02")
    files = {"a": CPP, "b": CPP, "c": odd, "d": CPP.replace("Task Count 4", "Task Count 8")}
    done = compare_files(tmp_path, files, "--label", "x", *files, "--fail-slower=10")
    runs = json.loads((tmp_path / "compare.json").read_text())["runs"]
    assert [(run["reports"], run["answer"]) for run in runs] == [
        (["a", "b", "c"], "summaries differ between repeats"),
        (["d"], "summary agrees, to 7 digits"),
    ]
    assert done.returncode == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "needs files"),
        (["--label", "gcc"], "--label needs a name, and then files"),
        (["--label", "gcc", "a", "--label", "clang", "./a"], "./a has two labels"),
    ],
    ids=["no files", "bare", "twice"],
)
def test_labels_that_make_no_sense_are_refused(tmp_path, arguments, cause):
    done = compare_files(tmp_path, {}, *arguments)
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr


def test_logs_without_a_label_are_never_taken_for_repeats():
    repeats = [repeat_of(log, path) for log, path in [(CPP, "a"), (CPP, "b"), (FORTRAN, "c")]]
    assert [row.run.name for row in compare(repeats, [], False, 10).rows] == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("log", "problem", "verdict", "fact", "is_wrong"),
    [
        (FORTRAN, 2, "This test is considered PASSED", "problem 2 PASSED", False),
        (FORTRAN, 2, "This is test is considered NOT PASSED", "problem 2 NOT PASSED", True),
        (CPP, 168, "This test is considered NOT PASSED", "problem 168 NOT PASSED", True),
        (OPS, 2, "This test is considered FAILED", "problem 2 NOT PASSED", True),
        # Each gives a verdict on a problem that it does not know.
        (FORTRAN, 168, "This is test is considered NOT PASSED", None, False),
        (CPP + " WARNING: Unknown test problem 9\n", 9, "considered NOT PASSED", None, False),
    ],
    ids=range(6),
)
def test_a_logs_own_verdict(ours, log, problem, verdict, fact, is_wrong):
    log = log.replace(ENDING, f"Test problem {problem} is within 1%\n {verdict}\n{ENDING}")
    assert compare([repeat_of(log)], [], True, 10).rows[0].run.facts.get("Test") == fact
    assert ["missed its expected" in each for each in findings(ours, log)] == [True] * is_wrong


def test_a_breakdown_is_a_failure(ours):
    (failed,) = findings(ours, FORTRAN.replace("0.5460E-01", "       NaN"))
    assert failed.startswith("failed: 1.out cannot be judged: it broke down")


@pytest.mark.parametrize("log", [FORTRAN, CPP, OLDER_C, OPS], ids=["fortran", "cpp", "c", "ops"])
def test_a_log_that_is_cut_anywhere_is_named_or_gives_the_whole_runs_figures(log):
    whole = repeat_of(log).report
    causes = set()
    for length in range(re.search("Task|Clover will run", log).start(), len(log)):
        try:
            cut = repeat_of(log[:length]).report
        except BenchmarkError as error:
            causes.add(str(error))
        else:
            assert cut in (whole, whole | {"profile": []})
    assert causes == {f"it is cut short{end}" for end in ("", ", at step 1", ", at step 2")}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (FORTRAN[: FORTRAN.index(ENDING)], "bad is cut short, at step 2"),
        (FORTRAN + FORTRAN, "bad holds 2 runs"),
        (FORTRAN.replace("x_cells=36", "z_cells=36"), "bad has a deck that clover_leaf refuses"),
        ("some notes", 'bad is not JSON, and has no "Clover Version" line'),
        (CPP.replace(" step: ", " totals: "), "bad is whole, but has no summary"),
        (2 * "Clover Version 1.3\nAll output will go there.\n", "bad is a run's standard output"),
    ],
    ids=range(6),
)
def test_a_file_that_is_no_whole_log_is_bad_input(tmp_path, text, cause):
    done = compare_files(tmp_path, {"good": CPP, "bad": text})
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr
