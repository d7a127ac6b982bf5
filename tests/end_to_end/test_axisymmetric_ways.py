"""An axisymmetric problem gives the same bits however it is run and shared out."""

import pytest
from support.accurate import NAMES, deck_of, random_round_problem
from support.cases import rotated
from support.references import results_of_text
from support.running import SCHEDULES, WAYS, run, variant

ROUND = [name for name in NAMES if name.startswith("round_") and name != "round_one_step"]


def run_cut(way, cut, *arguments, deck):
    """A radius belongs to a row of the whole mesh, which only a cut along y can show."""
    binary, way_arguments = WAYS[way]
    x, y = map(int, cut.split("x"))
    arguments = [*way_arguments, f"--decomposition={cut}", *arguments]
    return run(*arguments, deck=deck, ranks=x * y, threads=2, binary=binary)


@pytest.mark.parametrize(
    ("name", "way", "cut"),
    [
        pytest.param(
            name, way, cut, marks=[] if (name, way) == ("round_jet", "fused") else pytest.mark.slow
        )
        for name in ROUND
        for way in WAYS
        for cut in ["2x1", "1x2"]
    ],
)
def test_a_known_deck_cut_either_way_gives_the_same_bits(name, way, cut):
    deck = deck_of(name).read_text()
    result = run_cut(way, cut, deck=deck)
    assert result.code == 0, result.stderr
    assert result.results == results_of_text(deck)


@rotated(
    seed=range(30),
    way=WAYS,
    cut=["1x1", "3x1", "1x3", "2x2"],
    times=3,
    quick=[(8, "fused", "2x2"), (19, "loops", "1x3"), (2, "cuda fused", "1x1")],
)
def test_a_random_deck_cut_either_way_gives_the_same_bits(seed, way, cut):
    problem = random_round_problem(seed, sizes=[(21, 24), (21, 60)])
    arguments = [*problem.blocks(), *problem.overlap(way)] if way in SCHEDULES else []
    result = run_cut(way, cut, *arguments, deck=problem.deck)
    assert result.code == 0, result.stderr
    assert result.results == results_of_text(problem.deck)


@rotated(seed=range(30, 60), way=WAYS, most_ranks=[1, 2, 4], quick=[(32, "fused", 1)])
def test_a_thin_random_deck_gives_the_same_bits(seed, way, most_ranks):
    problem, (binary, arguments) = random_round_problem(seed, [(1, 4), (1, 4), (5, 30)]), WAYS[way]
    ranks, decomposition = problem.cut(most_ranks)
    result = run(*arguments, decomposition, deck=problem.deck, ranks=ranks, binary=binary)
    assert result.code == 0, result.stderr
    assert result.results == results_of_text(problem.deck)


@rotated(seed=range(60, 90), most_ranks=[1, 2, 4], schedule=SCHEDULES, quick=[(68, 2, "fused")])
def test_random_decks_with_sanitizers_and_poisoned_memory(seed, most_ranks, schedule):
    problem = random_round_problem(seed)
    ranks, arguments = problem.shared_out(most_ranks, schedule)
    result = run(*arguments, deck=problem.deck, ranks=ranks, threads=2, binary=variant("sanitized"))
    assert result.code == 0, result.stderr
    assert result.results == results_of_text(problem.deck)
