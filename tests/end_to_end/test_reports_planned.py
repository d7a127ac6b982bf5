"""Sizing a run before it is made, and growing a problem."""

import json
import re

import pytest
from support.answers import assert_known_answer, deck_of
from support.cases import cases
from support.fields import run_for_fields
from support.running import run, settings, variant


def lines(result, *names):
    assert result.code == 0, result.stderr
    return [re.search(rf"(?m)^ {name} +(.*)", result.stdout)[1] for name in names]


@cases(
    ("ranks", "changes"),
    quick=[(5, "--set=x_cells=9 --set=y_cells=38")],
    slow=[
        (2, "--trace=t.svg --set=visit_interval=1"),
        (6, ""),
        (8, "--set=x_cells=99,y_cells=41,y_boundary=periodic,conserve_energy"),
        (9, "--set=x_cells=100 --set=y_cells=100"),
    ],
)
def test_a_plan_is_what_that_many_ranks_find(ranks, changes):
    arguments = [deck_of("bm_short"), "--check", *changes.split()]
    names = ["Ranks", "Memory", "Halo"]
    planned = run(*arguments, f"--ranks={ranks}")
    assert lines(planned, *names) == lines(run(*arguments, ranks=ranks), *names)
    assert planned.log is None


def test_a_plan_for_a_larger_machine():
    huge = [deck_of("bm_short"), "--check", *settings(x_cells=122880, y_cells=122880)]
    for size in ["--ranks=16384", "--decomposition=128x128"]:
        result = run(*huge, size)
        ranks, halo = lines(result, "Ranks", "Halo")
        assert ranks == "16384, as 128x128"
        assert float(halo.split()[0]) == pytest.approx(100 * (972**2 / 960**2 - 1), abs=0.005)
        assert "would not fit on this machine" in result.stderr
    assert run(*huge).code == 2


@cases("ranks", quick=[1], slow=[2])
def test_a_check_of_a_mesh_that_is_too_large_here_points_to_a_plan(ranks):
    huge = [deck_of("bm_short"), *settings(x_cells=10**6, y_cells=10**6)]
    checked, refused = run(*huge, "--check", ranks=ranks), run(*huge, ranks=ranks)
    assert [(each.code, "is available" in each.stderr) for each in (checked, refused)] == [
        (2, True)
    ] * 2
    assert (checked.stderr.count("add --ranks N"), "--ranks" in refused.stderr) == (1, False)


@cases("ranks", quick=[1], slow=[2])
def test_the_settings_are_printed_as_a_report_has_them(ranks):
    problem = [deck_of("all_options"), "--replicate=2x1", *settings(end_step=1)]
    result, reported = run(*problem, "--settings", ranks=ranks), run(*problem).report["run"]
    printed = json.loads(result.stdout)
    assert (result.code, result.log, result.report) == (0, None, None)
    assert printed["problem_defaults"] == reported["problem_defaults"]
    states = zip(*(each["settings"].pop("states") for each in (printed, reported)), strict=True)
    assert printed["settings"] == reported["settings"]
    assert all(
        {"density": its["density"]}.items() <= ours.items() <= its.items() for ours, its in states
    )
    assert run("--settings", "--set=x_cells=0", ranks=ranks).code == 2


def test_a_plan_needs_no_gpu_and_takes_any_rank_count():
    arguments = ["--check", "--ranks=2147483647", *settings(x_cells=10**9, y_cells=10**9)]
    no_driver = {"binary": variant("emulated"), "env": {"EMULATED_CUDA_DRIVER": 0}}
    ranks, backend = lines(run(*arguments, "--backend=cuda", **no_driver), "Ranks", "Back end")
    columns, rows = map(int, ranks.split()[-1].split("x"))
    assert 0.98 <= columns * rows / 2147483647 <= 1
    assert backend.startswith("cuda")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--ranks=4"], "only plans a run"),
        (["--check", "--ranks=0"], "at least 1"),
        (["--check", "--ranks=4", "--decomposition=1x1"], "needs 1 ranks"),
        (["--warmup=-1"], "whole number"),
        (["--replicate=200000000x1"], "over the limit"),
    ],
)
def test_refusals(arguments, cause):
    result = run(*arguments)
    assert (result.code, cause in result.stderr) == (2, True)


def deck_with_blocks(corners, cells):
    block = "density=1 energy=2.5 xvel=0.5 geometry=rectangle xmin={} xmax={} ymin={} ymax={}"
    states = [block.format(x + 1, x + 4, y, y + 2) for x, y in corners]
    return "\n".join(
        [
            "*clover\nstate 1 density=0.2 energy=1",
            *(f"state {number} {state}" for number, state in enumerate(states, 2)),
            "x_cells={} y_cells={} xmax={} ymax={} end_step=30".format(
                *cells, *(n / 2 for n in cells)
            ),
        ]
    )


@cases("ranks", quick=[4], slow=[1])
def test_replicas_are_the_deck_written_out_in_full(ranks):
    full = deck_with_blocks([(4 * p, 5 * q) for p in range(3) for q in range(2)], (24, 20))
    result = run("--replicate=3x2", deck=deck_with_blocks([(0, 0)], (8, 10)), ranks=ranks)
    assert result.digest == run(deck=full).digest == run(deck=result.log).digest
    found = result.report["run"]
    assert (found["x_cells"], found["y_cells"], found["replicate"]) == (24, 20, [3, 2])


def test_a_shape_that_overhangs_the_domain_stays_in_its_own_replica():
    def mass(*arguments):
        report = run_for_fields(deck_of("overlap"), *settings(end_step=1), *arguments)[0]
        return report["summaries"][0]["mass"]

    assert mass("--replicate=2x3") == pytest.approx(6 * mass(), rel=1e-14)
    assert_known_answer("beyond_wall", run(deck_of("beyond_wall"), "--replicate=1x1"))


def test_a_replicated_test_problem_is_not_judged():
    result = run("--replicate=2x1", "--strict")
    assert (result.code, result.report["test"]) == (0, None)
