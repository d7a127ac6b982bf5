import json
import re
from collections import Counter
from xml.etree import ElementTree

import pytest
from support.answers import assert_known_answer, deck_of
from support.random_decks import random_problem
from support.running import BINARY, SCHEDULES, run, settings, variant

STEPS, WIDTH, HEIGHT = 160, 37, 29  # of walls.in
KERNELS = [
    "ideal_gas",
    "viscosity",
    "calc_dt",
    "pdv",
    "accelerate",
    "flux_calc",
    "advec_cell",
    "advec_mom",
    "reset_field",
]
SVG = "{http://www.w3.org/2000/svg}"


def walls(*arguments, backend="openmp", **options):
    binary = variant("emulated") if backend == "cuda" else BINARY
    return run(deck_of("walls"), "--backend", backend, *arguments, binary=binary, **options)


def regions(result):
    return {region["name"]: region for region in result.report["profile"]}


@pytest.mark.parametrize("schedule", SCHEDULES)
@pytest.mark.parametrize(
    ("backend", "ranks", "threads"),
    [("openmp", 1, 2), ("openmp", 4, 1), ("openmp", 2, 3), ("cuda", 2, 1)],
)
def test_the_regions_add_up_and_the_digest_stands(backend, ranks, threads, schedule):
    result = walls(
        "--profile",
        "--trace=t.svg",
        "--schedule",
        schedule,
        backend=backend,
        ranks=ranks,
        threads=threads,
    )
    assert_known_answer("walls", result)
    found = regions(result)
    whole = found["step"]["inclusive"]["avg"]
    assert sum(region["exclusive"]["avg"] for region in found.values()) == pytest.approx(whole)
    assert found["step"]["inclusive"]["min"] <= result.report["wall_seconds"]
    for region in found.values():
        for kind in ["exclusive", "inclusive"]:
            assert (
                0
                <= region[kind]["min"]
                <= region[kind]["avg"] + 1e-12
                <= region[kind]["max"] + 2e-12
            )
    is_merged = (backend, schedule) == ("cuda", "fused")
    for name in ["tiles", "timestep"] if is_merged else KERNELS:
        assert found[name]["exclusive"]["min"] > 0
    assert ("barrier" in found) == (backend == "openmp")
    assert ("are sampled" in result.log) == ((backend, schedule) == ("openmp", "fused"))


@pytest.mark.parametrize("seed", range(0, 30, 2))
def test_the_sampled_steps_give_the_same_results(seed):
    problem = random_problem(seed)
    arguments = ["--profile", "--trace=t.json", *problem.blocks(), *settings(end_step=17)]
    result = run(*arguments, deck=problem.deck, binary=variant("sanitized"), threads=2)
    assert result.results == run(*settings(end_step=17), deck=problem.deck).results


def test_counts_on_several_ranks():
    fused = regions(walls("--profile", "--decomposition=3x1", ranks=3))
    calls = {name: region["calls"] for name, region in fused.items()}
    assert (
        calls.items()
        >= {
            "step": STEPS,
            "halo": STEPS,
            "pack": 2 * STEPS,
            "reduction": STEPS + 16,
            "field_summary": 16,
        }.items()
    )
    # Two cuts, each crossed both ways by six columns of two cell fields and two node fields.
    assert fused["wait"]["bytes"] == STEPS * 4 * 6 * (2 * HEIGHT + 2 * (HEIGHT + 1)) * 8
    assert fused["step"]["flops"] == WIDTH * HEIGHT * (263 * STEPS + 22 * 16)

    apart = regions(walls("--profile", "--schedule=per-kernel", ranks=2))
    assert (apart["halo"]["calls"], apart["pdv"]["calls"]) == (6 * STEPS, 2 * STEPS)
    assert apart["step"]["flops"] == fused["step"]["flops"]
    assert apart["step"]["bytes"] == WIDTH * HEIGHT * (976 * STEPS + 32 * 16)


@pytest.mark.parametrize(("columns", "rows"), [(2, 2), (3, 2), (1, 4)])
def test_halo_traffic_is_as_the_performance_model_counts_it(columns, rows):
    found = regions(walls("--profile", f"--decomposition={columns}x{rows}", ranks=columns * rows))
    # Each side of a cut sends 192 bytes a cell and 96 more for its last nodes; a corner sends 1152.
    sides = (columns - 1) * (192 * HEIGHT + 96 * rows) + (rows - 1) * (192 * WIDTH + 96 * columns)
    assert found["wait"]["bytes"] == STEPS * (2 * sides + 4 * 1152 * (columns - 1) * (rows - 1))
    assert found["pack"]["calls"] == STEPS * (min(columns, 3) * min(rows, 3) - 1)
    assert (found["halo"]["calls"], found["reduction"]["calls"]) == (STEPS, STEPS + 16)


def test_the_log_has_cloverleafs_table_and_ours():
    log = walls(*settings(profiler_on=1), ranks=2).log
    rows = dict(
        re.findall(r"(?m)^([A-Z][\w ]+?) +: +\S+ +(\S+)$", log[log.index("Profiler Output") :])
    )
    assert ", ".join(rows) == (
        "Timestep, Ideal Gas, Viscosity, PdV, Revert, Acceleration, Fluxes, Cell Advection, "
        "Momentum Advection, Reset, Summary, Visit, Tile Halo Exchange, Self Halo Exchange, "
        "MPI Halo Exchange, Total, The Rest"
    )
    assert float(rows["Total"]) + float(rows["The Rest"]) == pytest.approx(100, abs=0.001)
    assert re.search(
        r"\n   halo +160 .*\n     pack .*\n     wait .*\n     unpack .*\n     walls ", log
    )
    assert re.search(r"\n host +halos +2 ", log)


def test_without_the_flag_there_is_no_profile():
    result = walls("--trace=t.svg")
    assert "profile" not in result.report
    assert "Profiler Output" not in result.log


def test_a_gpus_kernels_and_transfers_are_counted():
    result = walls("--profile", *settings(summary_frequency=0), backend="cuda")
    found = {each["name"]: each for each in result.report["device_profile"]["activities"]}
    assert {name: each["calls"] / STEPS for name, each in found.items()} == {
        "tiles": 1,
        "timestep": 2,
        "walls": 2,
    }
    summed = walls("--profile", *settings(summary_frequency=10), backend="cuda").report
    copies = {each["name"]: each for each in summed["device_profile"]["activities"]}["download"]
    assert copies["bytes"] > copies["calls"] == STEPS // 10
    assert f"synchronised {STEPS} times" in result.log
    assert re.search(r"\n device +state +4 .*\n pinned +bookkeeping", result.log, re.DOTALL)


def test_a_run_that_breaks_down_still_has_its_profile_and_trace(tmp_path):
    result = run(
        deck_of("walls"),
        *settings(initial_timestep=0.001, timestep_rise=0.5),
        "--profile",
        "--trace=t.svg",
        ranks=2,
        folder=tmp_path,
    )
    assert "broke down at step 14:" in result.stderr
    assert (result.code, regions(result)["step"]["calls"]) == (3, 14)
    assert "14 steps" in "".join(ElementTree.parse(tmp_path / "t.svg").getroot().itertext())


@pytest.mark.parametrize(
    ("backend", "lanes"),
    [
        ("openmp", ["thread 0", "thread 1"]),
        ("cuda", ["thread 0", "GPU stream", "copies to GPU", "copies from GPU"]),
    ],
)
def test_trace_events_nest_within_their_lanes(backend, lanes, tmp_path):
    walls(
        "--trace=t.json",
        *settings(end_step=9),
        backend=backend,
        ranks=2,
        threads=2,
        folder=tmp_path,
    )
    events = json.loads((tmp_path / "t.json").read_text())["traceEvents"]
    assert [
        event["args"]["name"] for event in events if event["name"] == "thread_name"
    ] == 2 * lanes
    assert Counter(event["pid"] for event in events if event["name"] == "step") == {1: 9, 2: 9}
    open_until = {}
    for event in sorted((e for e in events if e["ph"] == "X"), key=lambda e: (e["ts"], -e["dur"])):
        begin, end = round(1000 * event["ts"]), round(1000 * (event["ts"] + event["dur"]))
        ends = open_until[event["tid"]] = [
            each for each in open_until.get(event["tid"], []) if each > begin + 50
        ]
        assert begin >= 0
        assert not ends or end <= ends[-1] + 50
        ends.append(end)


def test_the_picture_has_lanes_a_legend_an_axis_and_tooltips(tmp_path):
    walls("--trace=t.svg", "--schedule=per-kernel", ranks=2, threads=2, folder=tmp_path)
    root = ElementTree.parse(tmp_path / "t.svg").getroot()
    texts = [text.text for text in root.iter(f"{SVG}text")]
    assert {"rank 0, thread 0", "rank 1, thread 1", "0 ms", "barrier", "wait", *KERNELS} <= set(
        texts
    )
    assert any("Peak memory" in text for text in texts)
    assert not any("left out" in text for text in texts)
    assert any(
        re.fullmatch(r"advec_mom: \S+ µs, from \S+ ms", title.text)
        for title in root.iter(f"{SVG}title")
    )


def test_a_long_runs_trace_is_bounded_and_says_so(tmp_path):
    long_run = [
        "--schedule=per-kernel",
        "--quiet",
        *settings(end_step=3000, end_time=1e9, sealed_walls=1),
    ]
    for name in ["t.svg", "t.json"]:
        walls(f"--trace={name}", *long_run, folder=tmp_path)
    assert (tmp_path / "t.svg").stat().st_size < 1 << 20
    assert "events are left out" in "".join(
        ElementTree.parse(tmp_path / "t.svg").getroot().itertext()
    )
    trace = json.loads((tmp_path / "t.json").read_text())
    assert trace["otherData"]["events_left_out"] > 0
    assert len(trace["traceEvents"]) < 50010
