"""The CUDA back end's own sources, run by the emulator."""

import json
from itertools import product

import pytest
from support.answers import CUTTABLE, TINY, assert_known_answer, deck_of
from support.cases import cases, rotated
from support.random_decks import LIVELY, random_problem
from support.references import results_of_answer, results_of_text
from support.running import ROOT, SCHEDULES, run, settings, variant

ORDERS = ["forwards", "backwards", "shuffled"]
HALO_PATHS = {"true": "staged in pinned memory", "false": "straight from device memory"}


def emulated(*arguments, deck=None, ranks=1, **emulator):
    env = {f"EMULATED_CUDA_{name.upper()}": value for name, value in emulator.items()}
    return run(*arguments, deck=deck, ranks=ranks, binary=variant("emulated"), env=env)


def on_gpu(*arguments, **options):
    return emulated("--backend=cuda", *arguments, **options)


@cases(
    ("name", "order", "schedule"),
    quick=[("undershoot", "shuffled", "fused"), ("div_limit", "backwards", "per-kernel")],
    slow=[
        *((name, ORDERS[k % 3], each) for k, (name, each) in enumerate(product(TINY, SCHEDULES))),
        # These take the emulator seconds.
        ("wide", "forwards", "fused"),
        ("tall", "forwards", "per-kernel"),
    ],
)
def test_known_answers(name, order, schedule):
    result = on_gpu(deck_of(name), "--schedule", schedule, order=order)
    assert_known_answer(name, result)
    assert result.report["run"]["backend"] == "cuda"
    assert result.results == results_of_answer(name)


@rotated(
    name=[name for name in TINY if name in CUTTABLE],
    ranks=[2, 4],
    staging=HALO_PATHS,
    schedule=SCHEDULES,
    quick=[("impact", 4, "true", "fused"), ("through_flow", 2, "false", "per-kernel")],
)
def test_known_answers_on_ranks(name, ranks, staging, schedule):
    arguments = [deck_of(name), "--schedule", schedule, "--staging-buffer", staging]
    result = on_gpu(*arguments, ranks=ranks, aware_mpi=int(staging == "false"))
    assert_known_answer(name, result)
    assert result.report["run"]["halo_path"] == HALO_PATHS[staging]


@rotated(
    seed=range(45),
    most_ranks=[1, 2, 4],
    schedule=SCHEDULES,
    order=ORDERS,
    quick=[
        (LIVELY["mild"], 4, "fused", "shuffled"),
        (LIVELY["hypersonic"], 2, "fused", "backwards"),
        (LIVELY["cold"], 2, "per-kernel", "forwards"),
        (0, 1, "fused", "forwards"),
    ],
)
def test_random_decks(seed, most_ranks, schedule, order):
    problem = random_problem(seed)
    ranks, decomposition = problem.cut(most_ranks)
    options = {"deck": problem.deck, "ranks": ranks, "order": order, "aware_mpi": seed % 2}
    result = on_gpu("--schedule", schedule, decomposition, **options)
    assert result.results == results_of_text(problem.deck)


@pytest.mark.parametrize("size", [(19, 7), (20, 8), (21, 9), (22, 10), (41, 17), (42, 18)])
def test_meshes_that_end_at_the_edge_of_a_tile(size):
    arguments = [deck_of("through_flow"), *settings(x_cells=size[0], y_cells=size[1], end_step=6)]
    assert on_gpu(*arguments).results == run(*arguments).results


@pytest.mark.slow
def test_a_mesh_with_more_rows_than_a_grid_can_have():
    arguments = [deck_of("tube_y"), *settings(x_cells=1, y_cells=270000, ymax=2700, end_step=1)]
    assert on_gpu(*arguments, order="forwards").results == run(*arguments).results


@cases("ranks", quick=[4], slow=[1])
def test_breakdown_is_explained_as_on_the_cpu(ranks):
    deck = ROOT / "tests/deck-cases/breaks_down.in"
    result = on_gpu(deck, ranks=ranks)
    assert result.code == 3
    assert result.results == run(deck).results


def counts(folder, steps):
    path = folder / "counts.json"
    on_gpu(deck_of("walls"), *settings(end_step=steps, summary_frequency=0), counts=path)
    return json.loads(path.read_text())


def test_a_fused_step_synchronises_once_and_neither_allocates_nor_moves_fields(tmp_path):
    short, long = counts(tmp_path, 5), counts(tmp_path, 15)
    each = {name: (long[name] - short[name]) / 10 for name in short}
    assert each["synchronisations"] == 1
    assert each["allocations"] == 0
    assert each["bytes_copied"] == 0
    assert each["launches"] <= 6


@pytest.mark.parametrize(
    ("arguments", "emulator", "cause"),
    [
        ([], {"driver": 0}, "no NVIDIA driver"),
        ([], {"devices": 0}, "no CUDA-capable device"),
        (["--device=2"], {}, "no GPU 2"),
        (["--device=Voodoo"], {}, "no GPU has 'Voodoo'"),
        (settings(x_cells=900, y_cells=900), {"memory": 1 << 20}, "free device memory"),
    ],
)
def test_an_unusable_device_is_refused_and_never_replaced(arguments, emulator, cause):
    result = on_gpu(deck_of("walls"), *arguments, **emulator)
    assert result.code == 2
    assert cause in result.stderr
    assert len(result.stderr.splitlines()) == 1
    assert result.log is None


@pytest.mark.slow
def test_the_failure_of_any_call_ends_the_run_with_its_cause(tmp_path):
    arguments = [deck_of("walls"), *settings(end_step=2, summary_frequency=0)]
    expected = run(*arguments).digest
    for call in range(1, counts(tmp_path, 2)["calls"] + 1):
        result = on_gpu(*arguments, fail_at=call)
        assert result.code in (2, 4), f"call {call}"
        assert "unspecified launch failure" in result.stderr
        assert result.report is None or result.report["digest"] in (None, expected)


def test_a_failure_in_the_loop_stops_every_rank_and_is_reported():
    result = on_gpu(deck_of("walls"), ranks=4, fail_at=400)
    assert result.code == result.report["exit_code"] == 4
    assert "CUDA failed" in result.report["error"]


def test_devices_are_listed_and_chosen_by_number_name_deck_or_rank():
    def device(*arguments):
        return on_gpu(deck_of("one_step"), *arguments).report["run"]["machine"]["device"]

    assert "cuda 1: Emulated GPU B" in emulated("--list").stdout
    assert "GPU A" in device()
    assert "GPU B" in device("--device=1")
    assert "GPU B" in device("--device", "gpu b")
    assert "GPU B" in device(*settings(cuda_device=1))
    assert "GPU A" in device(*settings(cuda_device=1), "--device=0")
    told = on_gpu(deck_of("impact"), ranks=4, tell_device=1).stderr
    assert told.count("using device 0") == told.count("using device 1") == 2


def test_the_device_is_chosen_before_mpi_starts():
    told = on_gpu(deck_of("one_step"), "--version", ranks=2, tell_device=1).stderr
    assert "using device" not in told
    rank_1 = {"MPI_LOCALRANKID": 1, "SLURM_STEP_NUM_TASKS": 1, "EMULATED_CUDA_TELL_DEVICE": 1}
    told = run("--backend=cuda", deck_of("tube_x"), binary=variant("emulated"), env=rank_1).stderr
    assert told.splitlines() == ["emulated CUDA: using device 1", "emulated CUDA: MPI starts"]


def test_mpi_is_not_asked_about_cuda_when_halos_are_staged():
    arguments = [deck_of("impact"), "--staging-buffer"]
    assert_known_answer("impact", on_gpu(*arguments, "true", ranks=2, aware_mpi="abort"))
    assert "MPI was asked" in on_gpu(*arguments, "auto", ranks=2, aware_mpi="abort").stderr


def test_ranks_that_share_a_gpu_are_added_up():
    arguments = [deck_of("walls"), "--check", *settings(x_cells=400, y_cells=400)]
    assert on_gpu(*arguments, ranks=2, devices=2, memory=10 << 20).code == 0
    shared = on_gpu(*arguments, ranks=2, devices=1, memory=10 << 20)
    assert (shared.code, "on one GPU" in shared.stderr) == (2, True)


def test_a_deck_that_asks_for_cuda_gets_it_or_a_warning():
    arguments = [deck_of("tube_x"), *settings(use_cuda_kernels=1)]
    assert emulated(*arguments).report["run"]["backend"] == "cuda"
    assert emulated(*arguments, "--backend=openmp").report["run"]["backend"] == "openmp"
    without = emulated(*arguments, devices=0)
    assert_known_answer("tube_x", without)
    assert without.report["run"]["backend"] == "openmp"
    assert "use_cuda_kernels" in without.report["warnings"][0]


def test_device_memory_is_not_given_to_an_mpi_that_cannot_take_it():
    result = on_gpu(deck_of("walls"), "--staging-buffer=false", ranks=2)
    assert result.code == 2
    assert "CUDA-aware" in result.stderr


def test_the_real_build_runs_on_the_cpu_and_refuses_cuda_without_a_gpu():
    hidden = {"CUDA_VISIBLE_DEVICES": ""}
    assert run(env=hidden).code == 0
    result = run("--backend=cuda", env=hidden)
    assert result.code == 2
    assert "GPU" in result.stderr or "no CUDA back end" in result.stderr
