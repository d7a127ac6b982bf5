"""What a report holds so that it can be filed: who, when, how fast, and at what cost."""

import os
import re
import signal
import subprocess
import time
from datetime import datetime, timezone

import pytest
from support.answers import assert_known_answer, deck_of
from support.cases import cases
from support.interrupting import interrupted
from support.running import ROOT, run, settings, variant
from support.shims import shim

STEPS, CELLS = 160, 37 * 29  # of walls.in


def walls(*arguments, **options):
    return run(deck_of("walls"), *arguments, **options)


def test_the_report_says_which_run_it_is():
    label = '=1+1 <b>"é"</b> %s'
    elsewhere = {"SLURM_JOB_ID": "4711", "TZ": "UTC+7"}
    result = walls("--label", label, ranks=2, env=elsewhere)
    found = result.report["run"]
    assert (found["label"], found["job"], found["nodes"]) == (label, "4711", 1)
    assert f" Label          {label}\n" in result.log
    started = datetime.strptime(found["started"], "%Y-%m-%dT%H:%M:%S%z")
    assert 0 <= (datetime.now(timezone.utc) - started).total_seconds() < 600
    assert walls(env={"SLURM_JOB_ID": None}).report["run"]["job"] is None
    assert walls("--label=two\nlines").code == 2


def test_the_report_names_the_commit():
    commit = walls().report["run"]["build"]["commit"]
    if (ROOT / ".git").exists():
        kind = subprocess.getoutput(f"git -C '{ROOT}' cat-file -t {commit.removesuffix('-dirty')}")
        assert kind == "commit"
    else:
        assert commit in (None, (ROOT / "make/commit.txt").read_text().strip())


def test_the_figure_of_merit_leaves_out_the_warm_up():
    whole = walls()
    merit = whole.report["figure_of_merit"]
    assert merit == pytest.approx(CELLS * STEPS / whole.report["wall_seconds"])
    assert float(re.search(r"\n Figure of merit (\S+)", whole.log)[1]) == pytest.approx(merit)

    warm = walls("--warmup=100")
    clocks = [float(text) for text in re.findall(r"Wall clock +(\S+)", warm.log)]
    assert clocks[-1] == pytest.approx(warm.report["wall_seconds"], abs=1e-6)
    seconds = CELLS * (STEPS - 100) / warm.report["figure_of_merit"]
    assert seconds == pytest.approx(clocks[-1] - clocks[99], abs=2e-6)

    too_warm = walls(f"--warmup={STEPS}")
    assert too_warm.report["figure_of_merit"] is None
    assert "--warmup covers every step" in too_warm.stderr


def write(path, text):
    """At once, as a counter changes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.with_suffix(".new").write_text(f"{text}\n")
    path.with_suffix(".new").replace(path)


@cases("ranks", quick=[3], slow=[1])
def test_energy_counters_wrap_and_count_once_for_a_node(ranks, tmp_path, monkeypatch):
    zones, cray = tmp_path / "sys/class/powercap", tmp_path / "sys/cray/pm_counters"
    for zone, name in [
        (":0", "package-0"),
        (":1", "package-1"),
        (":0:0", "dram"),
        (":0:1", "core"),
    ]:
        write(zones / f"intel-rapl{zone}/name", name)
        write(zones / f"intel-rapl{zone}/max_energy_range_uj", 100000000)
        write(zones / f"intel-rapl{zone}/energy_uj", 90000000)
    write(zones / "intel-rapl:0:0/energy_uj", "")  # as if only root could read it
    write(cray / "energy", "1000 J 17 us")

    def use_energy(pids):
        write(zones / "intel-rapl:0/energy_uj", 50000000)
        time.sleep(2.5)  # for a reading between the two wraps
        for zone, microjoules in [(":0", 20000000), (":1", 95000000), (":0:1", 99000000)]:
            write(zones / f"intel-rapl{zone}/energy_uj", microjoules)
        write(cray / "energy", "1250 J 99 us")
        os.kill(pids[0], signal.SIGTERM)

    monkeypatch.setenv("CLOVER_SYSFS", str(tmp_path / "sys"))
    result = interrupted(tmp_path, ranks, use_energy)
    expected = {"rapl_package": 60 + 70 + 5, "cray_node": 250}
    assert result.report["energy_joules"] == pytest.approx(expected)
    assert " Energy used    250 J, by cray_node\n" in result.log


def test_without_counters_there_is_no_energy(tmp_path):
    assert walls(env={"CLOVER_SYSFS": tmp_path}).report["energy_joules"] is None


@cases(("ranks", "device", "joules"), quick=[(4, [], 107)], slow=[(1, [], 100), (2, [1], 7)])
def test_each_gpus_energy_counts_once(ranks, device, joules, tmp_path):
    shim("fake_nvml", tmp_path).rename(tmp_path / "libnvidia-ml.so.1")
    arguments = ["--backend=cuda", *(f"--device={n}" for n in device), *settings(end_step=1)]
    fakes = {"LD_LIBRARY_PATH": tmp_path, "CLOVER_SYSFS": tmp_path}
    result = walls(*arguments, ranks=ranks, binary=variant("emulated"), env=fakes)
    assert result.report["energy_joules"] == {"nvml": pytest.approx(joules)}


def lines_of_tool(result):
    return [
        line for line in result.stderr.splitlines() if not line.startswith("clover_leaf: notice")
    ]


@pytest.mark.parametrize("backend", ["openmp", "loops"])
def test_a_kokkos_tool_is_told_of_each_region(backend, tmp_path):
    tool = {"KOKKOS_TOOLS_LIBS": shim("listing_tool", tmp_path)}
    result = walls("--schedule=per-kernel", "--backend", backend, threads=2, env=tool)
    assert_known_answer("walls", result)
    told = lines_of_tool(result)
    assert (told[0], told[1], told[-2], told[-1]) == ("init", "push step", "pop", "finalize")
    assert told.count("pop") == sum(line.startswith("push") for line in told)
    assert (told.count("push accelerate"), told.count("push pdv")) == (STEPS, 2 * STEPS)
    assert "profile" not in result.report


def test_a_kokkos_tool_hears_the_gpus_kernels_by_name(tmp_path):
    tool = {"KOKKOS_TOOLS_LIBS": shim("listing_tool", tmp_path)}
    result = walls("--backend=cuda", *settings(end_step=2), binary=variant("emulated"), env=tool)
    told = set(result.stderr.splitlines())
    assert {"push tiles", "push timestep"} <= told
    assert (result.code, "push launch" in told) == (0, False)


def test_a_kokkos_tool_without_regions_is_told_of_one_kernel_at_a_time(tmp_path):
    result = walls(
        "--schedule=per-kernel", env={"KOKKOS_TOOLS_LIBS": shim("kernel_tool", tmp_path)}
    )
    assert_known_answer("walls", result)
    told = [line.split() for line in lines_of_tool(result)]
    pairs = [[verb, str(k)] for k in range(len(told) // 2) for verb in ("begin", "end")]
    assert [words[:2] for words in told] == pairs
    names = [words[2] for words in told[::2]]
    assert (names.count("accelerate"), names.count("pdv")) == (STEPS, 2 * STEPS)
    assert "walls" in names


def test_a_kokkos_tool_that_uses_mpi_does_not_wait_for_an_idle_rank(tmp_path):
    tool = {"KOKKOS_TOOLS_LIBS": shim("mpi_tool", tmp_path)}
    result = walls(*settings(x_cells=4, y_cells=4, end_step=2), ranks=2, env=tool, timeout=30)
    assert (result.code, result.stderr.count("1 worked")) == (0, 2)


@pytest.mark.parametrize(
    ("name", "cause"), [("missing.so", "cannot load"), ("libm.so.6", "has no")]
)
def test_a_kokkos_tool_that_cannot_be_used_is_refused(name, cause):
    result = walls(ranks=2, env={"KOKKOS_TOOLS_LIBS": name})
    assert (result.code, result.log, result.stderr.count(cause)) == (2, None, 1)
