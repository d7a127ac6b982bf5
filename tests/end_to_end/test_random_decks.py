"""However a problem is shared out, every result is that of per-kernel on one thread."""

import pytest
from support.cases import cases, rotated
from support.random_decks import LIVELY, random_problem
from support.references import results_of_text
from support.running import SCHEDULES, run, variant


@cases("seed", quick=[0, 5, *LIVELY.values()], slow=range(120))
def test_blocks_and_threads(seed):
    problem = random_problem(seed)
    expected = results_of_text(problem.deck)
    assert run(deck=problem.deck, threads=1 + seed % 4).results == expected
    assert run(*problem.blocks(), deck=problem.deck, threads=3).results == expected


@rotated(
    seed=[seed for seed in range(38) if max(random_problem(seed).cells) >= 12],
    most_ranks=range(2, 7),
    schedule=SCHEDULES,
    quick=[(LIVELY["hypersonic"], 6, "fused"), (LIVELY["mild"], 4, "per-kernel")],
)
def test_decompositions(seed, most_ranks, schedule):
    problem = random_problem(seed)
    ranks, arguments = problem.shared_out(most_ranks, schedule)
    result = run(*arguments, deck=problem.deck, ranks=ranks, threads=1 + seed % 2)
    assert result.results == results_of_text(problem.deck)


@rotated(
    seed=range(30),
    most_ranks=[1, 2, 4],
    schedule=SCHEDULES,
    quick=[
        (LIVELY["mild"], 4, "fused"),
        (LIVELY["near vacuum"], 2, "fused"),
        (LIVELY["cold"], 4, "per-kernel"),
        (0, 1, "fused"),
    ],
)
def test_with_sanitizers_and_poisoned_memory(seed, most_ranks, schedule):
    problem = random_problem(seed)
    ranks, arguments = problem.shared_out(most_ranks, schedule)
    result = run(*arguments, deck=problem.deck, ranks=ranks, threads=2, binary=variant("sanitized"))
    assert result.results == results_of_text(problem.deck)


@pytest.mark.slow
def test_most_random_decks_run_to_their_end_with_waves():
    runs = [run(deck=random_problem(seed).deck) for seed in range(9, 40)]
    lively = [r for r in runs if r.code == 0 and r.report["final"]["kinetic_energy"] > 0]
    assert len(lively) >= 27
    assert sum("energy is below zero" in r.stderr for r in lively) >= 3
