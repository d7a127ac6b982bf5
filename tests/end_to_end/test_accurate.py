"""The accurate scheme gives its answers, with the same bits however it is run."""

import pytest
from support.accurate import NAMES, deck_of, random_problem
from support.cases import cases, rotated
from support.known import Known
from support.references import results_of_text
from support.running import OTHER_FLAGS, SCHEDULES, WAYS, run, settings, variant


def results_of(name):
    return results_of_text(deck_of(name).read_text())


@pytest.mark.parametrize("name", NAMES)
def test_it_gives_the_independent_answer_and_the_recorded_digest(name):
    Known("accurate", name).check()


# On cells 0.25 wide and 0.5 high, of gas that is cold and still.
@pytest.mark.parametrize(
    ("line", "control", "dt"),
    [
        ("x_gravity=-4", "gravity", 1 / (2 * (4 / 0.25) ** 0.5)),
        ("x_gravity=1 y_gravity=32", "gravity", 1 / (2 * (32 / 0.5) ** 0.5)),
        ("state 2 energy=7", "inflow", 0.7 * 0.25 / (1.4 * 0.4 * 7) ** 0.5),
        ("state 2 energy=0 xvel=5", "inflow", 0.25 / (2 * 5)),
        ("state 2 energy=0 yvel=-5", "inflow", 0.5 / (2 * 5)),
    ],
)
def test_gravity_and_the_gas_beyond_a_side_limit_dt(line, control, dt):
    if control == "inflow":
        line += (
            " density=1e-6 geometry=rectangle xmin=-1 xmax=0 ymin=-1 ymax=9\nleft_boundary=inflow"
        )
    deck = f"*clover\nstate 1 density=1 energy=0\n{line}\n"
    result = run(deck=deck + "scheme=accurate x_cells=4 y_cells=4 xmax=1 ymax=2 end_step=1")
    assert f" control {control} " in " ".join(result.step_lines[0].split())
    assert result.report["final"]["time"] == pytest.approx(dt, rel=1e-14)


@rotated(
    name=NAMES,
    way=WAYS,
    ranks=[1, 2, 3, 4],
    times=6,
    quick=[
        ("far_field", "fused", 4),
        ("jet", "per-kernel", 3),
        ("torus", "loops", 2),
        ("thin", "cuda per-kernel", 1),
        ("far_field", "cuda fused", 2),
    ],
)
def test_every_way_gives_the_same_bits(name, way, ranks):
    binary, arguments = WAYS[way]
    result = run(deck_of(name), *arguments, binary=binary, ranks=ranks, threads=1 + ranks % 2)
    assert result.results == results_of(name)


@pytest.mark.slow
@pytest.mark.parametrize("build", OTHER_FLAGS)
def test_every_build_gives_the_same_bits(build):
    for name in ["far_field", "small_units", "torus"]:
        assert run(deck_of(name), binary=variant(build)).results == results_of(name)


@rotated(
    name=[name for name in NAMES if name != "one_step"],
    way=WAYS,
    ranks=[1, 2, 3, 4],
    times=2,
    quick=[("far_field", "per-kernel", 2), ("walls", "fused", 1), ("jet", "cuda fused", 1)],
)
def test_a_restart_gives_the_same_bits(name, way, ranks, tmp_path):
    whole, (binary, arguments) = results_of(name), WAYS[way]
    early = settings(end_step=whole["final"]["step"] // 2)
    assert run(deck_of(name), "--checkpoint=half.h5", *early, folder=tmp_path).code == 0
    rest = run(
        deck_of(name), "--restart", tmp_path / "half.h5", *arguments, binary=binary, ranks=ranks
    )
    assert (rest.digest, rest.report["final"]) == (whole["digest"], whole["final"])


# In the quick cases an inflow side meets each kind of side at a corner.
@rotated(
    seed=range(100),
    most_ranks=[1, 2, 4],
    schedule=SCHEDULES,
    quick=[(56, 4, "fused"), (98, 2, "fused"), (25, 4, "per-kernel"), (89, 1, "fused")],
)
def test_random_decks_with_sanitizers_and_poisoned_memory(seed, most_ranks, schedule):
    problem = random_problem(seed)
    ranks, arguments = problem.shared_out(most_ranks, schedule)
    result = run(*arguments, deck=problem.deck, ranks=ranks, threads=2, binary=variant("sanitized"))
    assert result.code == 0, result.stderr
    assert result.results == results_of_text(problem.deck)


@rotated(
    seed=range(100, 200, 3),
    way=[way for way in WAYS if way not in SCHEDULES],
    most_ranks=[1, 3],
    quick=[(157, "cuda fused", 1), (178, "loops", 1)],
)
def test_random_decks_on_the_other_back_ends(seed, way, most_ranks):
    problem, (binary, arguments) = random_problem(seed), WAYS[way]
    ranks, decomposition = problem.cut(most_ranks)
    result = run(*arguments, decomposition, deck=problem.deck, ranks=ranks, binary=binary)
    assert result.results == results_of_text(problem.deck)


@cases("way", quick=["fused"], slow=WAYS)
def test_tracers_leave_by_an_inflow_side(way):
    binary, arguments = WAYS[way]
    wind = "*clover\nstate 1 density=1 energy=1 xvel=-1\nx_cells=16 y_cells=4 xmax=1 ymax=1\n"
    wind += "x_boundary=inflow x_tracers=8 y_tracers=3 end_time=0.25"
    tracers = run(*arguments, deck=wind, binary=binary).report["tracers"]
    assert (tracers["count"], tracers["removed"]) == (18, 6)
