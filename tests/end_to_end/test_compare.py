"""clover-compare, on reports whose right values are known."""

import json

import pytest
from support.cases import cases
from support.made_up_reports import (
    HOSTILE,
    PLAIN,
    PROFILED,
    csv_rows,
    made_up,
    page_in,
    saved,
    tables_of,
    tool,
)
from support.running import STOCK_DECK, run, settings

DIGEST = json.loads(PROFILED.read_text())["digest"]
NESTED = "[" * 100000 + "]" * 100000


def compare_files(folder, *arguments):
    # Without site packages, to show that the standard library is enough.
    return tool("tools/compare_runs.py", *arguments, "--out=out", folder=folder, flags=["-S"])


def compare(folder, reports, *arguments):
    return compare_files(folder, *(path.name for path in saved(folder, reports)), *arguments)


def totals(folder):
    return [row for row in csv_rows(folder / "out/compare.csv") if row["region"] == "whole run"]


def test_the_tables_of_a_compiler_study(tmp_path):
    gcc = [made_up({"pdv": t, "new": 1}, {"compiler": "gcc"}, label="a") for t in (3, 1, 4)]
    clang = [made_up({"pdv": t, "new": 2}, {"compiler": "clang"}, label="b") for t in (3, 5)]
    done = compare(tmp_path, [gcc[0], *clang, *gcc[1:]])
    assert done.returncode == 0, done.stderr
    summary, differences, figures = tables_of(page_in(tmp_path / "out"))
    assert summary[1:] == [
        ["b", "2", "6 (5 to 7)", "1.500 (1.000 to 3.500)", DIGEST, "digests agree", "slow", ""],
        ["a", "3", "4 (2 to 5)", "", DIGEST, "reference", "unsteady", ""],
    ]
    assert differences == [["Differs in", "a", "b"], ["Compiler", "gcc", "clang"]]
    assert figures[2][:2] == ["figure of merit, cell-steps/s", "1.024e+04 (8192 to 2.048e+04)"]
    assert figures[3:] == [
        ["pdv, s", "3 (1 to 4)", "4 (3 to 5)", "1.333 (0.750 to 5.000)"],
        ["new, s", "1 (1 to 1)", "2 (2 to 2)", "2.000 (2.000 to 2.000)"],
    ]
    assert "1.333 (0.750 to 5.000)" in done.stdout
    keys = ["median", "min", "max", "repeats", "ratio", "ratio_min", "ratio_max"]
    assert [float(totals(tmp_path)[1][key]) for key in keys] == [6, 5, 7, 2, 1.5, 1, 3.5]


@cases(
    "change",
    quick=[{"build": {"commit": "abc"}}, {"machine": {"host": "node02"}}, {"threads": 2}],
    slow=[
        {"label": "other"},
        {"machine": {"device": "other"}},
        {"backend": "loops"},
        {"schedule": "per-kernel"},
        {"ranks": 2},
        {"nodes": 2},
        {"settings": {"visit_frequency": 1}},
    ],
)
def test_what_is_not_a_repeat(tmp_path, change):
    compare(tmp_path, [made_up({"pdv": 1}), made_up({"pdv": 1}), made_up({"pdv": 2}, **change)])
    assert [(row["repeats"], row["ratio"]) for row in totals(tmp_path)] == [("2", ""), ("1", "2.0")]


@cases(
    ("seconds", "code", "label"),
    quick=[(1.1, 0, None), (1.11, 1, "tonight")],
    slow=[(0.5, 0, None), (1.1, 0, "tonight"), (1.11, 1, None)],
)
def test_fail_slower(tmp_path, seconds, code, label):
    reports = [made_up({"pdv": 1}), made_up({"pdv": seconds}, label=label)]
    done = compare(tmp_path, reports, "--fail-slower=10")
    assert (done.returncode, "11.0 % slower" in done.stderr) == (code, code == 1)
    assert len(totals(tmp_path)) == 2


FAILED = {"exit_code": 3, "error": "it broke down", "digest": None, "final": None}
RESTARTED = {"summaries": [{"step": 5}]}


@cases("order", quick=[1], slow=[-1])
@pytest.mark.parametrize(
    ("odd", "cause"),
    [
        (made_up({"pdv": 1}) | FAILED, "it broke down"),
        (made_up({"pdv": 1}) | {"exit_code": 5}, "exit code 5"),
        (made_up({"pdv": 0}), "timed no steps"),
        (made_up({"pdv": 1}, x_cells=32) | {"digest": "0"}, "different problem, by x_cells"),
        (made_up({"pdv": 1}, settings={"gamma": 2}) | {"digest": "0"}, "by gamma"),
        (made_up({"pdv": 1}) | RESTARTED, "by first step"),
    ],
)
def test_what_cannot_be_compared_has_no_ratio_and_does_not_pass(tmp_path, odd, cause, order):
    done = compare(tmp_path, [made_up({"pdv": 1}), odd][::order], "--fail-slower=50")
    assert (done.returncode, cause in done.stderr) == (2, True)
    assert {row["ratio"] for row in csv_rows(tmp_path / "out/compare.csv")} == {""}
    assert cause in "".join(page_in(tmp_path / "out").itertext())


@pytest.mark.parametrize(
    ("exact", "error", "answer", "code"),
    [
        (True, 0, "digests differ", 1),
        (False, 1e-9, "not exact; kinetic energy agrees", 0),
        (False, 1e-3, "digests differ", 1),
    ],
)
def test_another_digest(tmp_path, exact, error, answer, code):
    other = made_up({"pdv": 1}, {"exact": exact}) | {"digest": "0"}
    other["final"]["kinetic_energy"] *= 1 + error
    done = compare(tmp_path, [made_up({"pdv": 1}), other], "--fail-slower=5")
    assert (done.returncode, totals(tmp_path)[1]["answer"]) == (code, answer)


def test_energy_is_by_source_and_unlike_warm_ups_have_no_ratio_of_merit(tmp_path):
    first = made_up({"pdv": 1}) | {"energy_joules": {"rapl_package": 10, "cray_node": 40}}
    second = made_up({"pdv": 1}, warmup=3) | {"energy_joules": {"rapl_package": 5}}
    compare(tmp_path, [first, second])
    figures = {row[0]: row[1:] for row in tables_of(page_in(tmp_path / "out"))[2]}
    assert figures["energy by rapl_package, J"] == ["10", "5", "0.500"]
    assert figures["energy by cray_node, J"] == ["40", "", ""]
    assert figures["figure of merit, cell-steps/s"][2] == ""


def test_the_first_releases_reports_beside_todays(tmp_path):
    same = settings(x_cells=64, y_cells=64, test_problem=0, end_step=10)
    today = run(STOCK_DECK, "--profile", *same).report
    done = compare_files(tmp_path, PROFILED, PLAIN, *saved(tmp_path, [today]), PROFILED)
    assert done.returncode == 0, done.stderr
    assert [(row["answer"], row["repeats"]) for row in totals(tmp_path)] == [
        ("reference", "1"),
        ("digests agree", "1"),
        ("digests agree", "1"),
    ]
    assert f"{PLAIN} has no kernel times" in done.stdout


def test_text_stays_text(tmp_path):
    odd = made_up({"pdv": 1, "@kernel": 1}, {"flags": "-O3"}, label=HOSTILE, deck=" +1.in")
    done = compare(tmp_path, [made_up({"pdv": 1}), odd], "--fail-slower=0")
    spelt = HOSTILE.replace("\x1b", "\\x1b").replace("\n", "\\n")
    page = page_in(tmp_path / "out")
    assert (tables_of(page)[0][1][0], list(page.iter("script"))) == (spelt, [])
    assert (spelt in done.stderr, "\x1b" in done.stdout + done.stderr) == (True, False)
    row = csv_rows(tmp_path / "out/compare.csv")[-1]
    cells = [row[key] for key in ("run", "region", "flags", "deck")]
    assert cells == [f"'{spelt}", "'@kernel", "'-O3", "' +1.in"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is not JSON"),
        ("[]", "outer object"),
        ("{}", "exit_code is missing"),
        ('{"format": 2}', "format 2"),
        (json.dumps(made_up({"pdv": float("nan")})), "wall_seconds is nan"),
        (json.dumps(made_up({"pdv": 1}, ranks="2")), "run.ranks"),
        (json.dumps(made_up({"pdv": 10**400})), "wall_seconds is 1000"),
        (json.dumps(made_up({"pdv": 1}, warmup=[3])), "warmup"),
        (json.dumps(made_up({"pdv": 1}, label="@")).replace('"@"', NESTED[99100:-99100]), "nested"),
        (NESTED, "nested too deeply"),
    ],
    ids=range(10),
)
def test_a_bad_file_is_named(tmp_path, text, cause):
    (tmp_path / "bad.json").write_text(text)
    done = compare_files(tmp_path, PLAIN, "bad.json")
    assert (done.returncode, "bad.json" in done.stderr, cause in done.stderr) == (2, True, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "at least two"),
        (["absent.json"], "absent.json"),
        ([PROFILED, "--fail-slower=nan"], "needs a percentage"),
    ],
)
def test_bad_arguments(tmp_path, arguments, cause):
    done = compare_files(tmp_path, PLAIN, *arguments)
    assert (done.returncode, cause in done.stderr) == (2, True)


@pytest.mark.parametrize("name", ["compare_runs", "scaling"])
@pytest.mark.parametrize("bad", ["loop", "nested"])
def test_a_file_that_defies_reading_is_bad_input_and_not_a_slowdown(tmp_path, name, bad):
    (tmp_path / "loop").symlink_to("loop")
    (tmp_path / "nested").write_text(NESTED)
    start = ["--from"] if name == "scaling" else []
    done = tool(f"tools/{name}.py", *start, PROFILED, bad, folder=tmp_path)
    assert (done.returncode, bad in done.stderr, "Traceback" in done.stderr) == (2, True, False)


def test_no_output_replaces_a_report(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/compare.json").write_text(PLAIN.read_text())
    done = compare_files(tmp_path, PLAIN, "out/../out/compare.json")
    assert (done.returncode, "would replace" in done.stderr) == (2, True)
    assert (tmp_path / "out/compare.json").read_text() == PLAIN.read_text()
