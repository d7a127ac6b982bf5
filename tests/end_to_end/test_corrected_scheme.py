"""Whatever meets an accurate run of release 0.3 says that the scheme has been corrected since."""

import json

import pytest
from support.made_up_reports import PLAIN, made_up, page_in, saved, tool
from support.running import ROOT, run, settings

from clover_leaf.reporting.common import BenchmarkError
from clover_leaf.scaling.metrics import study_of

JET = ROOT / "tests/checkpoints/version_3_inflow.in"
STORED = PLAIN.with_name("0.3.0-accurate.json")
CORRECTED = "has been corrected since"
ANOTHER = 16 * "0"


def stored(version="0.3.0", **changes):
    report = json.loads(STORED.read_text()) | changes
    report["run"]["build"]["version"] = version
    return report


@pytest.mark.parametrize(
    ("version", "is_told"), [("0.3.0", True), ("0.3.1", True), ("0.4.0", False), ("0.30.0", False)]
)
def test_expect_warns_before_the_run_and_explains_a_miss(tmp_path, version, is_told):
    (path,) = saved(tmp_path, [stored(version, digest=ANOTHER)])
    result = run(JET, "--expect", path)
    assert result.code == 1
    assert (CORRECTED in result.report["error"]) == is_told
    assert [CORRECTED in text for text in result.report["warnings"]] == [True] * is_told


def test_check_tells_of_the_stored_report_under_either_scheme():
    assert CORRECTED in run(JET, "--check", "--expect", STORED).stderr
    assert CORRECTED in run("--check", "--expect", STORED).stderr


def test_a_miss_of_the_tracers_alone_is_explained_too(tmp_path):
    report = stored(digest=run(JET).digest, tracers={"digest": ANOTHER})
    error = run(JET, "--expect", *saved(tmp_path, [report])).report["error"]
    assert ("tracers ended" in error, CORRECTED in error) == (True, True)


@pytest.mark.parametrize("scheme", ["accurate", "cloverleaf"])
def test_a_bare_digest_may_be_of_that_release(scheme):
    result = run("--expect", ANOTHER, *settings(scheme=scheme, test_problem=0))
    assert (result.code, CORRECTED in result.stderr) == (1, scheme == "accurate")


@pytest.mark.parametrize("mode", ["--fail-slower=1000", "--by-host"])
def test_clover_compare_calls_neither_answer_wrong(tmp_path, mode):
    files = saved(tmp_path, [stored(), stored("0.4.0", digest=ANOTHER)])
    done = tool("tools/compare_runs.py", *files, mode, "--out", tmp_path)
    (finding,) = json.loads((tmp_path / "compare.json").read_text())["findings"]
    assert (done.returncode, finding["kind"]) == (2, "not comparable")
    assert CORRECTED in finding["text"]


def test_runs_of_that_release_still_compare_with_each_other(tmp_path):
    files = saved(tmp_path, [stored(), stored()])
    done = tool("tools/compare_runs.py", *files, "--fail-slower=5", "--out", tmp_path)
    assert (done.returncode, "The answers agree" in done.stdout) == (0, True)
    assert CORRECTED in done.stdout
    assert CORRECTED in "".join(page_in(tmp_path).itertext())


def test_cloverleafs_scheme_owes_the_same_digest_in_both_releases(tmp_path):
    old = made_up({"pdv": 1}, {"version": "0.3.0"})
    new = made_up({"pdv": 1}, {"version": "0.4.0"}) | {"digest": ANOTHER}
    done = tool("tools/compare_runs.py", *saved(tmp_path, [old, new]), "--out", tmp_path)
    assert ("WRONG" in done.stdout, CORRECTED in done.stdout) == (True, False)


def test_a_scaling_study_says_so_too():
    old, new = (
        made_up({"pdv": 1}, {"version": version}, settings={"scheme": "accurate"})
        for version in ("0.3.0", "0.4.0")
    )
    assert [CORRECTED in note for note in study_of([old], weak=False).notes] == [True]
    with pytest.raises(BenchmarkError, match=CORRECTED):
        study_of([old, new | {"digest": ANOTHER}], weak=False)
