"""The plain loop nests on the host. The offload build is Clang's, and the others are GCC's."""

from support.answers import CUTTABLE, SMALL, assert_known_answer, deck_of
from support.cases import cases, rotated
from support.random_decks import LIVELY, random_problem
from support.references import results_of_answer, results_of_text
from support.running import BINARY, run, variant

BUILDS = {"main": BINARY, "sanitized": variant("sanitized"), "clang": variant("offload")}


def loops(*arguments, **options):
    return run("--backend=loops", *arguments, **options)


@cases("name", quick=["undershoot"], slow=SMALL)
def test_known_answers(name):
    """test_known_answers.py has the other builds."""
    result = loops(deck_of(name), threads=2)
    assert_known_answer(name, result)
    assert result.report["run"]["backend"] == "loops"
    assert result.results == results_of_answer(name)


@rotated(name=CUTTABLE, build=BUILDS, quick=[("impact", "main")])
def test_known_answers_on_ranks(name, build):
    result = loops(deck_of(name), ranks=3, binary=BUILDS[build])
    assert_known_answer(name, result)
    assert result.results == results_of_answer(name)


@rotated(
    seed=range(23),
    most_ranks=[1, 3],
    build=BUILDS,
    times=2,
    quick=[(LIVELY["mild"], 3, "sanitized")],
)
def test_random_decks(seed, most_ranks, build):
    problem = random_problem(seed)
    ranks, decomposition = problem.cut(most_ranks)
    options = {"ranks": ranks, "threads": 1 + seed % 3, "binary": BUILDS[build]}
    result = loops(decomposition, deck=problem.deck, **options)
    assert result.results == results_of_text(problem.deck)


def test_its_only_schedule_is_per_kernel():
    assert loops().report["run"]["schedule"] == "per-kernel"
    fused = loops("--schedule=fused")
    assert (fused.code, fused.log) == (2, None)
    assert "the loops back end has no fused step" in fused.stderr


def test_it_is_listed():
    assert "loops 0: " in run("--list").stdout
