"""CloverLeaf's own answers, on threads, on ranks and from every build."""

import pytest
from support.answers import CUTTABLE, SMALL, TOO_SMALL_TO_CUT, assert_known_answer, deck_of
from support.cases import cases, rotated
from support.references import results_of_answer
from support.running import OTHER_FLAGS, SCHEDULES, STOCK_DECK, WAYS, run, variant

on_each_schedule = pytest.mark.parametrize("schedule", SCHEDULES)


@on_each_schedule
@rotated(name=SMALL, threads=[1, 2, 3], times=2, quick=[(name, 2) for name in SMALL])
def test_on_threads(name, threads, schedule):
    result = run(deck_of(name), "--schedule", schedule, threads=threads)
    assert_known_answer(name, result)
    assert result.report["run"]["threads"] == threads
    assert result.report["run"]["schedule"] == schedule


@on_each_schedule
@rotated(name=CUTTABLE, ranks=[2, 3, 4, 6], quick=[("impact", 4), ("through_flow", 3)])
def test_on_ranks(name, ranks, schedule):
    result = run(deck_of(name), "--schedule", schedule, ranks=ranks)
    assert_known_answer(name, result)
    assert result.report["run"]["ranks"] == ranks
    assert result.report["run"]["decomposition"] != [1, 1]


@rotated(way=WAYS, name=[*TOO_SMALL_TO_CUT, "div_limit"], quick=[("fused", "div_limit")])
def test_ranks_that_get_no_part_stand_by(way, name):
    binary, arguments = WAYS[way]
    result = run(deck_of(name), *arguments, ranks=3, binary=binary)
    assert_known_answer(name, result)
    assert result.report["by_rank"][-1]["cells"] == 0
    assert name == "div_limit" or result.report["run"]["halo_path"] is None


# The offload build is also Clang's native one. Vectors and flags change the code of every loop, so
# each build runs every deck.
@cases("name", quick=["impact", "undershoot", "cold", "tube_x"], slow=SMALL)
@cases("build", quick=["sanitized"], slow=["offload", *OTHER_FLAGS])
def test_every_build_agrees_in_every_bit(name, build):
    for way in ["fused", "per-kernel", "loops"]:
        result = run(deck_of(name), *WAYS[way][1], binary=variant(build), threads=2)
        assert_known_answer(name, result)
        assert result.results == results_of_answer(name), way


@on_each_schedule
def test_the_stock_deck_passes(schedule):
    result = run(STOCK_DECK, "--schedule", schedule, threads=2)
    assert_known_answer("bm_short", result)
    assert result.report["test"]["problem"] == 2
    assert result.report["test"]["passed"]
