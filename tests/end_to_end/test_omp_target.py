"""The plain loop nests on Clang's host device, which has memory of its own."""

import json
import re

import pytest
from support.answers import CUTTABLE, SMALL, assert_known_answer, deck_of
from support.cases import rotated
from support.making import shell
from support.random_decks import LIVELY, random_problem
from support.references import results_of_answer, results_of_text
from support.running import ROOT, run, settings, variant
from support.shims import shim

# Only `make test-rest` makes this build, so here `quick` just names the cases that must be met.
pytestmark = pytest.mark.slow

HALO_PATHS = {"true": "staged in host memory", "false": "straight from device memory"}


def offloaded(*arguments, env=None, **options):
    env = {"OMP_TARGET_OFFLOAD": "MANDATORY"} | (env or {})
    return run("--backend=omp-target", *arguments, binary=variant("offload"), env=env, **options)


@pytest.fixture(scope="module")
def aware_mpi(tmp_path_factory):
    return {"LD_PRELOAD": shim("gpu_aware_mpi", tmp_path_factory.mktemp("shim"))}


@pytest.mark.parametrize("name", SMALL)
def test_known_answers(name):
    result = offloaded(deck_of(name))
    assert_known_answer(name, result)
    assert result.results == results_of_answer(name)
    assert result.report["run"]["backend"] == "omp-target"


@rotated(name=CUTTABLE, staging=HALO_PATHS, quick=[("impact", "false")])
def test_known_answers_on_ranks(name, staging, aware_mpi):
    result = offloaded(deck_of(name), "--staging-buffer", staging, ranks=3, env=aware_mpi)
    assert_known_answer(name, result)
    assert result.results == results_of_answer(name)
    assert result.report["run"]["halo_path"] == HALO_PATHS[staging]


@rotated(
    seed=range(23), most_ranks=[1, 3, 4], staging=HALO_PATHS, quick=[(LIVELY["mild"], 4, "true")]
)
def test_random_decks(seed, most_ranks, staging, aware_mpi):
    problem = random_problem(seed)
    ranks, decomposition = problem.cut(most_ranks)
    options = {"ranks": ranks, "threads": 1 + seed % 2, "env": aware_mpi}
    result = offloaded("--staging-buffer", staging, decomposition, deck=problem.deck, **options)
    assert result.results == results_of_text(problem.deck)


def test_a_restart_goes_to_the_device_and_back(tmp_path):
    deck, saving = deck_of("impact"), "--checkpoint=c.h5"
    assert run(deck, saving, *settings(end_step=7), folder=tmp_path).code == 0
    middle = offloaded(
        deck, saving, "--restart=c.h5", *settings(end_step=20), ranks=3, folder=tmp_path
    )
    assert len(middle.step_lines) == 20
    assert_known_answer("impact", run(deck, "--restart=c.h5", folder=tmp_path))


def test_its_vtk_files_and_pictures_are_the_hosts(tmp_path):
    def files(runner):
        folder = tmp_path / runner.__name__
        folder.mkdir()
        outputs = settings(end_step=8, visit_frequency=4, image_frequency=8)
        assert runner(deck_of("impact"), *outputs, ranks=3, folder=folder).code == 0
        return {path.name: path.read_bytes() for path in folder.glob("clover.0*")}

    expected = files(run)
    assert sum(name.endswith(".vtk") for name in expected) == 3 * 3
    assert files(offloaded) == expected


def test_the_profile_times_every_kernel_and_counts_the_staged_bytes():
    result = offloaded(deck_of("impact"), "--profile", "--staging-buffer=true", ranks=3)
    assert_known_answer("impact", result)
    found = {region["name"]: region for region in result.report["profile"]}
    for name in [
        "ideal_gas",
        "viscosity",
        "calc_dt",
        "pdv",
        "accelerate",
        "flux_calc",
        "advec_mom",
    ]:
        assert found[name]["exclusive"]["min"] > 0
    assert found["upload"]["bytes"] == found["download"]["bytes"] == found["wait"]["bytes"] > 0


@pytest.mark.slow
def test_devices_are_listed_chosen_and_measured():
    assert "omp-target 1: OpenMP device, built for host" in offloaded("--list").stdout
    assert "device 1," in offloaded("--device=1").report["run"]["machine"]["device"]
    peaks = json.loads(offloaded("--peaks").stdout)
    assert "OpenMP device 0," in peaks["device"]
    assert peaks["bytes_per_second"] > 0
    assert peaks["flops_per_second"] > 0


def test_a_step_moves_no_field_between_host_and_device(tmp_path):
    # The runtime lists what each launch maps. Clang 14's crashes if asked to list its copies too.
    env = {"LIBOMPTARGET_INFO": 1, "LD_PRELOAD": shim("tell_target_copies", tmp_path)}

    def moved(cells, steps, *arguments):
        size = settings(x_cells=cells, y_cells=cells, end_step=steps, summary_frequency=0)
        result = offloaded(deck_of("walls"), *size, *arguments, env=env)
        assert result.report["final"]["step"] == steps
        return sum(map(int, re.findall(r"\w\(\w+\)\[(\d+)\]", result.stderr)))

    field = 200 * 200 * 8
    small, large = (moved(cells, 4) - moved(cells, 2) for cells in (40, 200))
    # Each launch takes its constants along, however large the mesh is.
    assert 0 < small == large < field
    assert moved(200, 2, "--checkpoint=c.h5") - moved(200, 2) >= 4 * field


@pytest.mark.parametrize(
    ("arguments", "env", "cause"),
    [
        ([], {"OMP_TARGET_OFFLOAD": "DISABLED"}, "never falls back to the host"),
        (["--device=99"], {}, "there is no device 99"),
        (["--device=Voodoo"], {}, "numbers and no names"),
        (["--schedule=fused"], {}, "the omp-target back end has no fused step"),
    ],
)
def test_what_it_cannot_do_is_refused(arguments, env, cause):
    result = offloaded(*arguments, env=env)
    assert (result.code, result.log) == (2, None)
    assert cause in result.stderr


def test_its_default_schedule_is_per_kernel():
    assert offloaded().report["run"]["schedule"] == "per-kernel"


def test_a_build_without_it_says_how_to_get_it():
    result = run("--backend=omp-target", binary=variant("sanitized"))
    assert (result.code, result.log) == (2, None)
    assert "OFFLOAD" in result.stderr


def test_every_reduction_on_a_device_maps_its_result_back():
    """OpenMP 5 does so unasked. GCC 11 makes the variable firstprivate, and the result is lost."""
    files = "$(grep -l loop_nest.h src/kernels/*.c src/loops/target_*.c)"
    source = shell(f"gcc -E -fopenmp -Isrc -DCLOVER_ON_DEVICE {files}", ROOT).stdout
    reductions = [
        (name, directive)
        for directive in re.findall(r"#pragma omp target.*", source)
        for name in re.findall(r"reduction\([^:]*: *(\w+)", directive)
    ]
    assert reductions
    for name, directive in reductions:
        assert re.search(rf"map\(tofrom *: *{name}\b", directive), directive
