"""However a problem is shared out, every result is that of per-kernel on one thread."""

import pytest
from support.random_decks import random_problem
from support.references import results_of_text
from support.running import SCHEDULES, run, variant


@pytest.mark.parametrize("seed", range(120))
def test_blocks_and_threads(seed):
    problem = random_problem(seed)
    expected = results_of_text(problem.deck)
    assert run(deck=problem.deck, threads=1 + seed % 4).results == expected
    assert run(*problem.blocks(), deck=problem.deck, threads=3).results == expected


@pytest.mark.parametrize("schedule", SCHEDULES)
@pytest.mark.parametrize("seed", range(8, 38))
def test_decompositions(seed, schedule):
    problem = random_problem(seed)
    ranks = [2, 3, 4, 5, 6, 4][seed % 6]
    arguments = ["--schedule", schedule, *problem.decomposition(ranks), *problem.blocks()]
    arguments += problem.overlap(schedule)
    result = run(*arguments, deck=problem.deck, ranks=ranks, threads=1 + seed % 2)
    assert result.results == results_of_text(problem.deck)


@pytest.mark.parametrize("schedule", SCHEDULES)
@pytest.mark.parametrize("seed", range(30))
def test_with_sanitizers_and_poisoned_memory(seed, schedule):
    problem = random_problem(seed)
    ranks = [1, 2, 1, 4][seed % 4]
    arguments = ["--schedule", schedule, *problem.decomposition(ranks), *problem.blocks()]
    arguments += problem.overlap(schedule)
    result = run(*arguments, deck=problem.deck, ranks=ranks, threads=2, binary=variant("sanitized"))
    assert result.results == results_of_text(problem.deck)


@pytest.mark.slow
def test_most_random_decks_run_to_their_end_with_waves():
    runs = [run(deck=random_problem(seed).deck) for seed in range(9, 40)]
    lively = [r for r in runs if r.code == 0 and r.report["final"]["kinetic_energy"] > 0]
    assert len(lively) >= 27
    assert sum("energy is below zero" in r.stderr for r in lively) >= 3
