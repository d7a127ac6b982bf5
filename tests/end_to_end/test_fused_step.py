"""The CPU's fused step: one buffer for the state, and the exchange hidden behind the interior."""

import json
import subprocess

import pytest
from support.answers import assert_known_answer, deck_of
from support.running import ROOT, run, settings, variant


@pytest.mark.parametrize("decomposition", ["2x1", "3x3", "1x2"])
@pytest.mark.parametrize("name", ["overlap", "walls", "undershoot"])
def test_a_step_that_is_split_around_its_exchange(name, decomposition):
    ranks = int(decomposition[0]) * int(decomposition[2])
    arguments = [
        "--overlap=true",
        f"--decomposition={decomposition}",
        "--replicate=2x2",
        *settings(end_step=20),
    ]
    result = run(deck_of(name), *arguments, ranks=ranks, threads=2, binary=variant("sanitized"))
    assert result.results == run(deck_of(name), *arguments[2:], "--schedule=per-kernel").results


@pytest.mark.parametrize(("mode", "split_steps"), [("auto", 9), ("false", 0)])
def test_slow_messages_are_waited_for_behind_the_interior(mode, split_steps, tmp_path):
    shim, source = tmp_path / "slow.so", ROOT / "benchmarks/slow_network.c"
    subprocess.run(["mpicc", "-shared", "-fPIC", "-o", shim, source], check=True)
    slow = {"LD_PRELOAD": shim, "CLOVER_DELAY_SECONDS": 0.1}
    arguments = [deck_of("walls"), f"--overlap={mode}", "--trace=t.json", *settings(end_step=10)]
    assert run(*arguments, ranks=2, env=slow, folder=tmp_path).code == 0
    events = json.loads((tmp_path / "t.json").read_text())["traceEvents"]

    def spans(name):
        return [(e["ts"], e["ts"] + e["dur"]) for e in events if (e["name"], e["pid"]) == (name, 1)]

    starts = [begin for begin, _ in spans("fused_block")]
    assert sum(any(a < start < b for start in starts) for a, b in spans("halo")) == split_steps


def test_overlap_is_refused_where_there_is_none():
    result = run("--overlap=true", "--schedule=per-kernel")
    assert (result.code, "needs the fused step" in result.stderr) == (2, True)


@pytest.mark.parametrize("size", [(1, 4500), (4, 2049), (9, 6000)])
def test_tall_narrow_meshes(size):
    arguments = [deck_of("through_flow"), *settings(x_cells=size[0], y_cells=size[1], end_step=5)]
    assert run(*arguments, threads=2).results == run(*arguments, "--schedule=per-kernel").results


def test_the_state_has_one_buffer_through_restarts_and_outputs(tmp_path):
    def bytes_per_cell(*arguments):
        result = run(
            deck_of("bm_short"),
            *settings(x_cells=1500, y_cells=1500, test_problem=0),
            *arguments,
            folder=tmp_path,
            threads=2,
        )
        return result.report["memory"]["peak_bytes"] / 1500**2

    assert 32 < bytes_per_cell("--checkpoint=c.h5", *settings(end_step=1)) < 40
    assert (
        bytes_per_cell("--restart=c.h5", "--profile", *settings(end_step=2, image_frequency=1)) < 48
    )


def test_the_profile_times_the_loops_that_run():
    result = run(deck_of("walls"), "--profile", threads=2, ranks=2)
    assert_known_answer("walls", result)
    loops = {loop["name"]: loop["seconds"]["avg"] for loop in result.report["fused_loops"]}
    kernels = {region["name"]: region["exclusive"]["avg"] for region in result.report["profile"]}
    assert min(loops.values()) > 0
    assert loops["accelerate_row"] == pytest.approx(kernels["accelerate"])
    merged = kernels["ideal_gas"] + kernels["viscosity"] + kernels["pdv"] + kernels["flux_calc"]
    assert loops["pdv_with_viscosity_row"] + loops["pdv_with_fluxes_row"] == pytest.approx(merged)
    functions = subprocess.getoutput(f"nm '{ROOT / 'clover_leaf'}'")
    assert [name for name in loops if f" {name.rstrip('*')}" not in functions] == []


def test_the_profile_claims_no_traffic_for_the_edges_that_reset_field_copies():
    rows = run(deck_of("walls"), "--profile", "--block=9x9").report["profile"]
    assert [row["bytes"] for row in rows if row["name"] == "reset_field"] == [0]
