"""A build with EXACT=0 and -ffast-math: the flags rule the plain loops, and nothing else."""

import math

import pytest
from support.answers import SMALL, assert_known_answer, deck_of
from support.references import results_of_answer
from support.running import BINARY, run, settings, variant

pytestmark = pytest.mark.slow


def inexact(*arguments, backend="loops"):
    return run("--backend", backend, *arguments, binary=variant("inexact"), threads=2)


@pytest.mark.parametrize(("binary", "is_exact"), [(BINARY, True), (variant("inexact"), False)])
def test_the_header_the_version_and_the_report_say_which_it_is(binary, is_exact):
    result = run("--backend=loops", binary=binary)
    assert result.report["run"]["build"]["exact"] is is_exact
    for text in [result.log, result.stdout, run("--version", binary=binary).stdout]:
        assert ("not exact: built with EXACT=0" not in text) == is_exact


@pytest.mark.parametrize("name", SMALL)
def test_the_tuned_back_end_stays_exact(name):
    assert_known_answer(name, inexact(deck_of(name), backend="openmp"))


# The method's switches amplify rounding: in an exact build, one unit in gamma's last place moves
# the last three by 6e-9, 1e-5 and 4e-4.
TOLERANCES = {"tube_x": 1e-12, "cold": 1e-12, "undershoot": 1e-6, "walls": 1e-3, "impact": 5e-3}


@pytest.mark.parametrize("name", TOLERANCES)
def test_the_loops_round_differently_and_solve_the_same_problem(name):
    result, exact = inexact(deck_of(name)), results_of_answer(name)
    assert result.digest != exact["digest"]
    assert result.report["summaries"][0] == exact["summaries"][0]
    for key, value in exact["final"].items():
        assert math.isclose(result.report["final"][key], value, rel_tol=TOLERANCES[name]), key
    assert len(result.report["warnings"]) == len(exact["warnings"])


def test_verdicts_are_still_given():
    passed, failed = inexact(), inexact(*settings(end_step=70))
    assert (passed.code, passed.report["test"]["passed"]) == (0, True)
    assert (failed.code, failed.report["test"]["passed"]) == (1, False)
