"""Periodic and outflow sides, gravity and conserved energy, on every path through the solver."""

import random

import pytest
from support.answers import EXTENSIONS, TRACED, assert_known_answer, assert_known_tracers, deck_of
from support.cases import cases, rotated
from support.fields import run_for_fields
from support.random_decks import random_open_problem
from support.running import SCHEDULES, WAYS, run, settings, variant


@pytest.mark.parametrize("name", EXTENSIONS)
def test_known_answers(name):
    assert_known_answer(name, run(deck_of(name), threads=2))


@pytest.mark.parametrize("schedule", SCHEDULES)
def test_heat_crosses_the_cuts_along_both_axes(schedule):
    result = run(deck_of("all_options"), "--schedule", schedule, "--decomposition=2x2", ranks=4)
    assert_known_answer("all_options", result)


@rotated(
    name=EXTENSIONS,
    way=WAYS,
    ranks=[1, 2, 3, 4],
    times=2,
    quick=[("mixed_sides", "fused", 3), ("all_options", "cuda fused", 2)],
)
def test_known_answers_across_a_restart_on_other_ranks(name, way, ranks, tmp_path):
    binary, arguments = WAYS[way]
    common = {"binary": binary, "folder": tmp_path}
    arguments = [deck_of(name), *arguments]
    start = run(*arguments, "--checkpoint=c.h5", *settings(end_step=15), ranks=5 - ranks, **common)
    assert start.report["final"]["step"] == 15
    rest = run(*arguments, "--restart=c.h5", "--dump=.", ranks=ranks, **common)
    assert_known_answer(name, rest)
    if name in TRACED:
        assert_known_tracers(name, rest, tmp_path)


def by_plain_loops(problem):
    return run("--backend=loops", deck=problem.deck).results


# Of the quick seeds, 12 is a torus with heat, 27 has heat by an open side, and 30 has no heat.
@rotated(
    seed=range(40),
    most_ranks=[1, 2, 3, 4],
    schedule=SCHEDULES,
    quick=[(12, 4, "fused"), (30, 3, "fused"), (27, 4, "per-kernel"), (12, 1, "fused")],
)
def test_random_decks_with_sanitizers_and_poisoned_memory(seed, most_ranks, schedule):
    problem = random_open_problem(seed)
    ranks, arguments = problem.shared_out(most_ranks, schedule)
    result = run(*arguments, deck=problem.deck, ranks=ranks, threads=2, binary=variant("sanitized"))
    assert result.results == by_plain_loops(problem)


@rotated(seed=range(30), most_ranks=[1, 2, 4], quick=[(27, 4), (12, 1)])
def test_random_decks_on_the_emulated_gpu(seed, most_ranks):
    problem = random_open_problem(seed)
    ranks, decomposition = problem.cut(most_ranks)
    options = {"deck": problem.deck, "ranks": ranks, "binary": variant("emulated")}
    assert run("--backend=cuda", decomposition, **options).results == by_plain_loops(problem)


def torus(seed, shift=(0, 0)):
    """Cells of random gas on a torus, moved by so many cells. They move, but do not touch."""
    rng = random.Random(seed)
    nx, ny = rng.randint(3, 30), rng.randint(3, 30)
    lines = ["*clover", "state 1 density=1 energy=1 xvel=0.4 yvel=-0.3"]
    places = [(i, j) for i in range(0, nx - 1, 2) for j in range(0, ny - 1, 2)]
    for number, (i, j) in enumerate(rng.sample(places, min(len(places), 12)), 2):
        x, y = (i + shift[0]) % nx + 0.5, (j + shift[1]) % ny + 0.5
        lines.append(
            f"state {number} geometry=point xmin={x} ymin={y} density={rng.uniform(0.3, 4):.3}"
            f" energy={rng.uniform(0.5, 9):.3} xvel={rng.uniform(-1, 1):.3}"
        )
    lines.append(f"x_cells={nx} y_cells={ny} xmax={nx} ymax={ny} end_step=40 end_time=999")
    lines.append(f"x_boundary=periodic y_boundary=periodic conserve_energy={seed % 2}")
    return "\n".join(lines), nx, ny


@cases("seed", quick=[0, 5], slow=range(12))
def test_shifting_a_periodic_problem_shifts_its_answer(seed):
    deck, nx, ny = torus(seed)
    di, dj = 1 + seed % (nx - 1), ny - 1
    fields = run_for_fields(deck=deck)[1]
    ranks = 1 + seed % 4 if max(nx, ny) >= 14 else 1
    moved = run_for_fields(deck=torus(seed, (di, dj))[0], ranks=ranks)[1]
    assert moved != fields
    for name, rows in moved.items():
        source = fields[name]
        assert rows == [
            [source[(j - dj) % ny][(i - di) % nx] for i in range(len(row))]
            for j, row in enumerate(rows)
        ]


@cases("seed", quick=[0, 5], slow=range(12))
def test_a_torus_keeps_its_mass_and_with_the_option_its_energy(seed):
    summaries = run(deck=torus(seed)[0]).report["summaries"]

    def drift(key):
        return max(abs(summary[key] / summaries[0][key] - 1) for summary in summaries)

    assert drift("mass") < 1e-14
    assert drift("total_energy") < 1e-14 if seed % 2 else drift("total_energy") > 1e-5


def test_only_conserved_energy_deepens_the_halo():
    thin = [*settings(x_cells=12, test_problem=0), "--decomposition=2x1", "--check"]
    assert run(*thin).code == 0
    assert "fewer than 7" in run(*thin, *settings(conserve_energy=1)).stderr
