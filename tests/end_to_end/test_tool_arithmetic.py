"""The tools tell the arithmetics and the schemes apart, in made-up reports."""

import json

import pytest
from support.made_up_reports import csv_rows, made_up, page_in, saved, tables_of, tool

from clover_leaf.compare.metrics import compare
from clover_leaf.compare.runs import Repeat
from clover_leaf.reporting.common import BenchmarkError
from clover_leaf.scaling.metrics import study_of


def report(arithmetic, digest, error=0, host="a", **run):
    """An `arithmetic` of None is an earlier release's."""
    run |= {"arithmetic": arithmetic} if arithmetic else {}
    made = made_up({"pdv": 1}, machine={"host": host}, **run) | {"digest": digest}
    made["final"]["kinetic_energy"] *= 1 + error
    return made


def judged(*reports, by_host=False):
    repeats = [Repeat(f"{place}.json", each) for place, each in enumerate(reports)]
    return compare(repeats, [], by_host, 10)


def is_a_study(*reports, weak=False):
    try:
        return bool(study_of(list(reports), weak))
    except BenchmarkError:
        return False


@pytest.mark.parametrize(
    ("runs", "agree"),
    [
        ([(None, "1"), ("exact", "1")], True),
        ([(None, "1"), ("exact", "2")], False),
        ([("fast", "1"), ("fast", "1")], True),
        ([("fast", "1"), ("fast", "2")], False),
        ([(None, "1"), ("fast", "2", 1e-9)], True),
        ([("fast", "2", 1e-9), ("exact", "1")], True),
        ([("exact", "1"), ("fast", "2", 1e-4)], False),
        ([("exact", "1"), ("fast", "2"), ("fast", "3")], False),
        ([("fast", "1"), ("exact", "2"), ("exact", "3")], False),
    ],
    ids=str,
)
def test_one_arithmetic_is_judged_by_digest_and_two_by_kinetic_energy(runs, agree):
    reports = [report(*run, host=f"n{k}", threads=k + 1) for k, run in enumerate(runs)]
    verdicts = [judged(*reports, by_host=by_host).exit_code == 0 for by_host in (False, True)]
    assert [*verdicts, is_a_study(*reports)] == [agree] * 3


def test_a_fleet_votes_on_each_arithmetics_digest():
    exact = [report("exact", "1", host=host) for host in "abc"]
    fast = [report("fast", digest, host=host) for host, digest in zip("def", "322", strict=True)]
    (wrong,) = judged(*exact, *fast, by_host=True).findings
    assert (wrong.hosts, wrong.text.endswith("digest 3, not 2")) == (["d"], True)


def test_a_miss_across_arithmetics_gives_the_energies():
    (wrong,) = judged(report("exact", "1"), report("fast", "2", 1e-3)).findings
    assert wrong.text.endswith("kinetic energy 0.8652602, not 0.8643958")


@pytest.mark.parametrize("mode", [[], ["--by-host"]])
def test_no_table_of_a_comparison_shows_a_fast_run_as_exact(tmp_path, mode):
    reports = [report(each, "1", label="x") for each in (None, "exact", "fast")]
    done = tool("tools/compare_runs.py", *saved(tmp_path, reports), *mode, "--out", tmp_path)
    name = "a" if mode else "x"
    assert [row[:2] for row in tables_of(page_in(tmp_path))[0][1:]] == [
        [name, "2"],
        [f"{name}, fast", "1"],
    ]
    assert f"| {name}, fast " in done.stdout
    row = csv_rows(tmp_path / "compare.csv")[-1]
    assert (row["arithmetic"], row["exact"]) == ("fast", "no")
    runs = json.loads((tmp_path / "compare.json").read_text())["runs"]
    assert [run["arithmetic"] for run in runs] == ["exact", "fast"]


def test_no_table_of_a_study_shows_a_fast_run_as_exact(tmp_path):
    files = saved(tmp_path, [report("fast", "2", threads=threads) for threads in (1, 2)])
    done = tool("tools/scaling.py", "--from", *files, "--out", tmp_path, flags=["-S"])
    assert "Ranks x threads: 1 x 2, openmp, fast\n" in done.stdout
    page = page_in(tmp_path)
    assert [row[0] for row in tables_of(page)[0][1:]] == [f"1 x {k}, openmp, fast" for k in (1, 2)]
    assert "Arithmeticfast" in "".join(page.itertext())
    assert {row["arithmetic"] for row in csv_rows(tmp_path / "scaling.csv")} == {"fast"}

    files = saved(tmp_path, [report(None, "1"), report("fast", "2")])
    tool("tools/scaling.py", "--from", *files, "--out", tmp_path, flags=["-S"])
    page = page_in(tmp_path)
    assert tables_of(page)[0][0] == ["Series", "openmp", "openmp, fast"]
    assert "in every run" not in "".join(page.itertext())


def test_no_page_shows_an_accurate_run_as_exact_but_the_keys_stay(tmp_path):
    reports = [report("exact", "1", threads=k, settings={"scheme": "accurate"}) for k in (1, 2)]
    files = saved(tmp_path, reports)
    for name, arguments in [("compare_runs", files), ("scaling", ["--from", *files])]:
        tool(f"tools/{name}.py", *arguments, "--out", tmp_path / name, flags=["-S"])
        text = "".join(page_in(tmp_path / name).itertext())
        assert ("Arithmeticthe scheme's own" in text, "Exactno" in text) == (True, True)
        (table,) = (tmp_path / name).glob("*.csv")
        assert {row["arithmetic"] for row in csv_rows(table)} == {"exact"}
    written = json.loads((tmp_path / "compare_runs/compare.json").read_text())
    assert {each["arithmetic"] for each in [written["baseline"], *written["runs"]]} == {"exact"}


def test_a_weak_study_checks_the_copies_of_each_arithmetic():
    def point(arithmetic, copies, digest):
        made = report(arithmetic, f"{arithmetic}{copies}", threads=copies, x_cells=64 * copies)
        return made | {"copies": {"count": copies, "digest": digest, "odd": []}}

    sound = [point("exact", 2, "1"), point("exact", 4, "1"), point("fast", 2, "2")]
    assert is_a_study(*sound, point("fast", 4, "2"), weak=True)
    assert not is_a_study(*sound, point("fast", 4, "1"), weak=True)


# Whatever a report gives as the scheme's default.
@pytest.mark.parametrize("defaults", [{}, {"scheme": None}, {"scheme": "cloverleaf"}], ids=str)
def test_a_report_that_names_no_scheme_is_of_cloverleafs(defaults):
    def of_scheme(scheme, digest):
        known = {"problem_defaults": {"states": {}} | defaults}
        return report("exact", digest, settings={"scheme": scheme}, **known)

    old = report(None, "1", problem_defaults={"states": {}})
    runs = judged(old, of_scheme("cloverleaf", "1"), of_scheme("accurate", "2")).rows
    assert [(len(row.run.repeats), row.obstacle) for row in runs] == [
        (2, None),
        (1, "it is a different problem, by scheme"),
    ]
    assert [each.kind for each in judged(old, of_scheme("cloverleaf", "2")).findings] == ["wrong"]
    with pytest.raises(BenchmarkError, match="different problems, by scheme"):
        study_of([old, of_scheme("accurate", "2")], weak=False)
