"""--expect judges any deck."""

import json

import pytest
from support.answers import deck_of
from support.cases import cases
from support.running import run, settings

DIGEST = "58a020fe2f1e57cb"  # of walls.in


def walls(*arguments, **options):
    return run(deck_of("walls"), *arguments, **options)


@pytest.fixture(scope="module")
def earlier():
    return walls().report


def saved(report, folder):
    (folder / "earlier.json").write_text(json.dumps(report))
    return f"--expect={folder}/earlier.json"


def assert_verdict(result, passed):
    assert (result.code, result.report["test"]["passed"]) == (0 if passed else 1, passed)
    assert f" This test is considered {'' if passed else 'NOT '}PASSED\n" in result.log
    assert f" - Outcome: {'PASSED' if passed else 'FAILED'}\n" in result.stdout
    assert "nan" not in result.log.lower()


@cases("ranks", quick=[2], slow=[1])
def test_a_digest(ranks):
    assert_verdict(walls("--expect", DIGEST.upper(), ranks=ranks), passed=True)
    missed = walls("--expect", DIGEST, *settings(end_step=159), ranks=ranks)
    assert_verdict(missed, passed=False)
    assert f"digest {missed.report['digest']}, not {DIGEST}" in missed.stderr


def test_a_report_whose_outputs_alone_differ(earlier, tmp_path):
    result = walls(saved(earlier, tmp_path), "--backend=loops", *settings(summary_frequency=7))
    assert_verdict(result, passed=True)
    assert result.report["warnings"] == []


def test_a_report_of_other_settings_names_them(earlier, tmp_path):
    deck = deck_of("walls").read_text().replace("density=0.2", "density=0.3")
    result = run(saved(earlier, tmp_path), *settings(gamma=1.5, sealed_walls=1), deck=deck)
    assert_verdict(result, passed=False)
    assert result.report["error"].endswith("differ in gamma, sealed_walls, state 1's density")
    assert result.report["test"]["error_percent"] > 1


@pytest.mark.parametrize(
    ("is_exact", "error", "passed"), [(True, 0, False), (False, 9e-6, True), (False, 11e-6, False)]
)
def test_only_an_inexact_report_is_judged_by_kinetic_energy(
    is_exact, error, passed, earlier, tmp_path
):
    report = json.loads(json.dumps(earlier)) | {"digest": 16 * "0"}
    report["run"]["build"]["exact"] = is_exact
    report["final"]["kinetic_energy"] *= 1 + error
    assert_verdict(walls(saved(report, tmp_path)), passed)


def test_a_test_problem_must_pass_too():
    short = settings(end_step=70)
    assert_verdict(run(*short, "--expect", run(*short).report["digest"]), passed=False)


@cases(
    ("spoil", "cause"),
    quick=[
        (lambda text: text[: len(text) // 2], "not a whole report"),
        (lambda text: text.replace('"exit_code": 0', '"exit_code": 5'), "did not reach its end"),
    ],
    slow=[
        (lambda text: "", "empty"),
        (lambda text: "[" * 100000, "not a whole report"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "newer release"),
    ],
)
def test_a_report_that_cannot_be_used_is_refused(spoil, cause, earlier, tmp_path):
    (tmp_path / "bad.json").write_text(spoil(json.dumps(earlier)))
    result = walls("--expect=bad.json", folder=tmp_path, ranks=2)
    assert (result.code, result.log, result.stderr.count(cause)) == (2, None, 1)


def test_neither_a_short_digest_nor_the_runs_own_report_will_do(tmp_path):
    assert "16 hex digits" in walls("--expect", DIGEST[:-1]).stderr
    first = walls(folder=tmp_path)
    again = walls("--expect=report.json", folder=tmp_path)
    assert (again.code, again.report) == (2, first.report)
