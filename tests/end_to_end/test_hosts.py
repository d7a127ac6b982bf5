"""A run's ranks side by side, and the copies by which a periodic run checks itself."""

import json
import os

import pytest
from support.running import ROOT, run, settings, variant
from support.shims import shim

CORES = sorted(os.sched_getaffinity(0))
needs_two_cores = pytest.mark.skipif(len(CORES) < 2, reason="needs two cores")
# Binds each rank to a core, as a launcher would.
BIND = 'c=(%s); exec taskset -c "${c[${PMI_RANK:-$OMPI_COMM_WORLD_RANK}]}" "$@"'
BOUND = ["bash", "-c", BIND % " ".join(map(str, CORES)), "bash"]
UNBOUND = {"OMPI_MCA_hwloc_base_binding_policy": "none"}
PERIODIC = ROOT / "tests/extensions/periodic.in"
SHORT = [PERIODIC, *settings(end_step=9)]
# One step, so that an error stays in its own copy; and a spacing that any rounding leaves alone.
ONE_STEP = [PERIODIC, *settings(end_step=1, x_cells=40, y_cells=28, max_timestep=0.0078125)]


@pytest.fixture(scope="module")
def on_hosts(tmp_path_factory):
    library = shim("mpi_hosts", tmp_path_factory.mktemp("shim"))

    def launch(*arguments, ranks, fault="", faulty=1, prefix=(), **more):
        variables = [f"LD_PRELOAD={library}", f"FAULT={fault}", f"FAULTY_RANK={faulty}"]
        return run(
            *arguments, ranks=ranks, prefix=[*prefix, "env", *variables], env=UNBOUND, **more
        )

    return launch


def reference(folder, *arguments):
    path = folder / "one.json"
    path.write_text(json.dumps(run(*arguments).report))
    return path


def test_every_rank_has_a_row_though_it_be_idle(on_hosts):
    result = on_hosts(*SHORT, *settings(x_cells=13, y_cells=7), ranks=3)
    rows = result.report["by_rank"]
    assert [(row["rank"], row["host"]) for row in rows] == [(k, f"node{k}") for k in range(3)]
    assert sorted(row["cells"] for row in rows[:2]) == [42, 49]
    assert (rows[2]["cells"], rows[2]["compute_seconds"]) == (0, 0)
    assert rows[0]["compute_seconds"] + rows[0]["wait_seconds"] == pytest.approx(
        result.report["wall_seconds"]
    )
    assert min(rows[0]["compute_seconds"], rows[1]["wait_seconds"]) > 0


@needs_two_cores
@pytest.mark.parametrize(
    ("fault", "problem", "blames"),
    [
        ("slow", "--replicate=2x1", {"same work", "short of CPU"}),
        ("asleep", "--replicate=1x1", {"short of CPU"}),
    ],
)
def test_the_host_that_the_others_wait_for_is_named(on_hosts, fault, problem, blames):
    result = on_hosts(*SHORT, problem, "--decomposition=2x1", ranks=2, fault=fault, prefix=BOUND)
    healthy, slow = result.report["by_rank"]
    assert [healthy["cpus"], slow["cpus"]] == [str(core) for core in CORES[:2]]
    assert (healthy["blame"], slow["blame"] in blames) == (None, True)
    assert min(slow["compute_seconds"], healthy["wait_seconds"]) > 0.3
    assert "\n Slowest rank   1, on node1: " in result.log
    assert f"\n Slow host      node1: rank 1, on CPUs {CORES[1]}, " in result.stdout


@needs_two_cores
def test_a_launchers_binding_is_reported():
    bound, free = (run(*SHORT, ranks=2, prefix=each, env=UNBOUND) for each in (BOUND, []))
    assert bound.report["run"]["machine"]["binding"] == "bound with the rank"
    assert "1 a rank, bound with the rank" in bound.log
    assert free.report["run"]["machine"]["binding"] == "unbound"


@pytest.mark.slow
def test_peaks_are_of_every_rank_with_no_deck(on_hosts):
    peaks = json.loads(on_hosts("--peaks", ranks=2).stdout)
    assert (peaks["ranks"], peaks["host"]) == (2, "node0")
    assert [row["host"] for row in peaks["by_rank"]] == ["node0", "node1"]
    for key in ("bytes_per_second", "flops_per_second"):
        assert peaks[key] == sum(row[key] for row in peaks["by_rank"]) > peaks["by_rank"][0][key]


@pytest.mark.parametrize(
    ("copies", "ranks", "problem", "how"),
    [
        # A third of three times this width is not this width.
        ("3x2", 4, settings(xmin=0.3, xmax=10.1), []),
        ("1x1", 1, [], []),
        ("2x1", 3, settings(y_boundary="outflow"), ["--schedule=per-kernel"]),
        (
            "1x3",
            2,
            settings(x_boundary="reflect", sealed_walls=1, conserve_energy=1),
            ["--backend=loops"],
        ),
        ("2x2", 3, [], ["--backend=cuda"]),
        ("5x3", 1, settings(x_cells=3, y_cells=2), []),
    ],
)
def test_one_copys_report_judges_any_number(tmp_path, copies, ranks, problem, how):
    one = reference(tmp_path, *SHORT, *problem)
    arguments = [*SHORT, *problem, *how, f"--replicate={copies}", "--strict", "--expect", one]
    build = {"binary": variant("emulated")} if "--backend=cuda" in how else {}
    result = run(*arguments, ranks=ranks, **build)
    assert (result.code, result.report["test"]["passed"]) == (0, True), result.stderr
    count = int(copies[0]) * int(copies[2])
    agreed = {"count": count, "digest": json.loads(one.read_text())["digest"], "odd": []}
    assert result.report["copies"] == (agreed if count > 1 else None)


def test_copies_that_agree_on_another_answer_miss(tmp_path):
    digest = run(*SHORT).digest
    assert run(*SHORT, "--replicate=2x1", "--expect", digest).code == 0
    other = run(*SHORT, *settings(gamma=1.5), "--replicate=2x1", "--expect", digest)
    assert (other.code, f"not {digest}" in other.stderr) == (1, True)


def test_copies_between_walls_are_not_compared():
    result = run(*SHORT, *settings(x_boundary="reflect"), "--replicate=2x2")
    assert (result.code, result.report["copies"], result.report["test"]) == (0, None, None)


@pytest.mark.parametrize(
    ("ranks", "has_reference", "odd", "words"),
    [
        (3, False, [2], "1 of the 3 copies differs from the rest: copy 2, 1 on node1\n"),
        (2, False, [1, 2], "no two of the 2 copies agree: copy 1, 1 on node0; copy 2, 1 on node1"),
        (2, True, [2], ": copy 2, 1 on node1\n"),
    ],
)
def test_a_host_that_computes_wrongly_is_named(
    on_hosts, tmp_path, ranks, has_reference, odd, words
):
    expect = ["--expect", reference(tmp_path, *ONE_STEP)] if has_reference else []
    grid = [f"--{option}={ranks}x1" for option in ("replicate", "decomposition")]
    result = on_hosts(*ONE_STEP, *grid, *expect, ranks=ranks, fault="rounding")
    assert (result.code, words in result.stderr) == (1, True), result.stderr
    found = [(copy["x"], copy["hosts"]) for copy in result.report["copies"]["odd"]]
    assert found == [(x, [f"node{x - 1}"]) for x in odd]
    assert "\n Odd copy       2, 1 has the digest " in result.log
    assert "NOT PASSED" in result.log
