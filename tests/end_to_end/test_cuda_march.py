"""The GPU's marching interior and its frame of tiles, run by the emulator."""

import subprocess

import pytest
from support.cases import cases, rotated
from support.marching import KINDS, STRIP_AND_FRAME, marching_problem
from support.running import run, settings, variant

ORDERS = ["forwards", "backwards", "shuffled"]


def on_gpu(*arguments, multiprocessors=3, order="shuffled", **options):
    env = {"EMULATED_CUDA_ORDER": order, "EMULATED_CUDA_MULTIPROCESSORS": multiprocessors}
    binary = variant("emulated")
    return run("--backend=cuda", "--profile", *arguments, binary=binary, env=env, **options)


def marched_share(result):
    """Each kernel reads the state and writes it, once for each of its cells."""
    regions = {region["name"]: region["bytes"] for region in result.report["profile"]}
    marched, tiled = regions.get("march", 0), regions.get("tiles", 0)
    mesh = result.report["run"]["settings"]
    steps = result.report["final"]["step"]
    assert marched + tiled == 64 * mesh["x_cells"] * mesh["y_cells"] * steps
    return marched / (marched + tiled)


# There are three strips, the last a sliver, and two bands or more.
@rotated(
    seed=range(0, 100, 3),
    kind=KINDS,
    order=ORDERS,
    decomposition=["1x1", "2x1", "1x2", "2x2"],
    quick=[
        (0, "exact", "shuffled", "1x1"),
        (57, "accurate", "backwards", "1x1"),
        (93, "heat", "forwards", "2x2"),
        (39, "fast", "shuffled", "2x1"),
        (12, "axisymmetric", "shuffled", "1x2"),
    ],
)
def test_it_gives_the_cpus_results(seed, kind, order, decomposition):
    deck, arguments = marching_problem(kind, seed, rows=41 + seed % 7)
    ranks = int(decomposition[0]) * int(decomposition[2])
    options = {"deck": deck, "ranks": ranks, "order": order}
    result = on_gpu(*arguments, f"--decomposition={decomposition}", **options)
    assert result.results == run(*arguments, deck=deck).results
    assert marched_share(result) > 0.5


@cases("rows", quick=[13], slow=range(10, 17))
def test_an_interior_of_a_few_rows_or_none(rows):
    deck, _ = marching_problem("exact", 0, rows)
    assert on_gpu(deck=deck).results == run(deck=deck).results


def test_a_mesh_too_small_for_the_gpu_is_all_tiles():
    deck, _ = marching_problem("exact", 0, rows=30, strips=1, steps=1)
    assert marched_share(on_gpu(deck=deck, multiprocessors=2)) > 0.5
    assert marched_share(on_gpu(deck=deck, multiprocessors=132)) == 0


@pytest.mark.parametrize("scheme", ["cloverleaf", "accurate"])
def test_a_tie_goes_to_the_first_cell_wherever_the_search_starts(scheme):
    """The fastest gas moves off, and leaves many cells of equal heat behind."""
    deck = "*clover\nstate 1 density=1 energy=4\nstate 2 density=9 energy=0.4 geometry=rectangle "
    deck += "xmin=0 xmax=0.05 ymin=0 ymax=0.2\nx_cells=150 y_cells=20 xmax=1 ymax=1 end_step=6"
    arguments = settings(scheme=scheme)
    assert on_gpu(*arguments, deck=deck).results == run(*arguments, deck=deck).results


def test_the_check_of_the_reciprocal_runs():
    program = variant("emulated").with_name("check_reciprocal")
    done = subprocess.run([program, "8"], capture_output=True, text=True, check=True)
    assert done.stdout == "passed: reciprocal differs from 1/b in 0 of 4179968 values\n"


@cases("kind", quick=["accurate"], slow=KINDS)
def test_the_tiles_take_only_a_thin_frame(kind):
    deck, arguments = marching_problem(kind, 0, rows=30, strips=1, steps=1)
    strip, frame = STRIP_AND_FRAME[kind]
    share = (strip + 1) * (30 - frame) / ((strip + 1 + frame) * 30)
    assert marched_share(on_gpu(*arguments, deck=deck)) == pytest.approx(share, rel=1e-12)
