"""Periodic and outflow sides, gravity and conserved energy, on every path through the solver."""

import random

import pytest
from support.answers import EXTENSIONS, TRACED, assert_known_answer, assert_known_tracers, deck_of
from support.fields import run_for_fields
from support.random_decks import random_open_problem
from support.running import SCHEDULES, WAYS, run, settings, variant


@pytest.mark.every_case
@pytest.mark.parametrize("name", EXTENSIONS)
def test_known_answers(name):
    assert_known_answer(name, run(deck_of(name), threads=2))


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("name", EXTENSIONS)
def test_known_answers_across_a_restart_on_other_ranks(name, way, tmp_path):
    """Between them the ways and decks take each count of ranks from 1 to 4, on either side."""
    binary, arguments = WAYS[way]
    turn = EXTENSIONS.index(name) + list(WAYS).index(way)
    common = {"binary": binary, "folder": tmp_path}
    arguments = [deck_of(name), *arguments]
    start = run(
        *arguments, "--checkpoint=c.h5", *settings(end_step=15), ranks=4 - turn % 4, **common
    )
    assert start.report["final"]["step"] == 15
    rest = run(*arguments, "--restart=c.h5", "--dump=.", ranks=1 + turn % 4, **common)
    assert_known_answer(name, rest)
    if name in TRACED:
        assert_known_tracers(name, rest, tmp_path)


def by_plain_loops(problem):
    return run("--backend=loops", deck=problem.deck).results


@pytest.mark.parametrize("schedule", SCHEDULES)
@pytest.mark.parametrize("seed", range(40))
def test_random_decks_with_sanitizers_and_poisoned_memory(seed, schedule):
    problem = random_open_problem(seed)
    ranks = [1, 2, 1, 4, 3][seed % 5]
    arguments = ["--schedule", schedule, *problem.decomposition(ranks), *problem.blocks()]
    arguments += problem.overlap(schedule)
    result = run(*arguments, deck=problem.deck, ranks=ranks, threads=2, binary=variant("sanitized"))
    assert result.results == by_plain_loops(problem)


@pytest.mark.parametrize("seed", range(30))
def test_random_decks_on_the_emulated_gpu(seed):
    problem = random_open_problem(seed)
    ranks = [1, 2, 1, 4][seed % 4]
    arguments = ["--backend=cuda", *problem.decomposition(ranks)]
    result = run(*arguments, deck=problem.deck, ranks=ranks, binary=variant("emulated"))
    assert result.results == by_plain_loops(problem)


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


@pytest.mark.parametrize("seed", range(12))
def test_shifting_a_periodic_problem_shifts_its_answer(seed):
    deck, nx, ny = torus(seed)
    di, dj = 1 + seed % (nx - 1), ny - 1
    fields = run_for_fields(deck=deck)[1]
    moved = run_for_fields(deck=torus(seed, (di, dj))[0], ranks=1 + seed % 4)[1]
    assert moved != fields
    for name, rows in moved.items():
        source = fields[name]
        assert rows == [
            [source[(j - dj) % ny][(i - di) % nx] for i in range(len(row))]
            for j, row in enumerate(rows)
        ]


@pytest.mark.parametrize("seed", range(12))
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
