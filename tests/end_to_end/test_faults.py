"""No failure exits 0, loses a file or leaves a rank waiting."""

import os
import re
import signal
import subprocess
import time

import pytest
from support.answers import assert_known_answer, deck_of
from support.cases import cases, rotated
from support.interrupting import ENDLESS, interrupted, limited
from support.running import run, settings, variant

IGNORABLE_SIGNALS = [signal.SIGHUP, signal.SIGUSR1, signal.SIGUSR2, signal.SIGXCPU]
on_ranks = cases("ranks", quick=[3], slow=[1])


@cases(("option", "ranks"), quick=[("--out", 1), ("--json", 3)], slow=[("--trace", 1)])
def test_a_bad_path_is_found_before_the_run_and_costs_no_file(option, ranks, tmp_path):
    (tmp_path / "clover.out").write_text("earlier")
    result = run(deck_of("walls"), option, "missing/file.json", ranks=ranks, folder=tmp_path)
    assert result.code == 4
    assert "cannot write missing/file.json: No such file" in result.stderr
    assert (result.log, os.listdir(tmp_path)) == ("earlier", ["clover.out"])


@pytest.mark.parametrize(("option", "ranks"), [("--out", 3), ("--json", 1)])
def test_a_full_disk(option, ranks):
    result = run(deck_of("walls"), option, "/dev/full", ranks=ranks)
    assert result.code == 4
    assert "cannot write /dev/full: No space left" in result.stderr


@on_ranks
def test_a_log_that_fails_midway_stops_the_run_and_the_report_says_so(ranks, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with subprocess.Popen(["head", "-c", "20000", tmp_path / "pipe"], stdout=subprocess.DEVNULL):
        outputs = ["--out=pipe", "--checkpoint=c.h5", "--quiet"]
        result = run(*ENDLESS, *outputs, ranks=ranks, folder=tmp_path, timeout=60)
    assert (tmp_path / "c.h5").exists()
    assert result.code == result.report["exit_code"] == 4
    assert "cannot write pipe: Broken pipe" in result.report["error"]


@pytest.mark.parametrize(("cells", "ranks"), [(1000000, 3), (1000000000, 1)])
def test_a_mesh_beyond_the_machine_is_refused(cells, ranks):
    result = run(deck_of("walls"), *settings(x_cells=cells, y_cells=cells), ranks=ranks)
    assert (result.code, result.log) == (2, None)
    needed, available = map(int, re.findall(r"\((\d+) bytes\)", result.stderr))
    assert available < 32 * cells**2 < needed < 34 * cells**2


@on_ranks
def test_a_mesh_beyond_ulimit_is_refused(ranks):
    arguments = [deck_of("walls"), *settings(x_cells=12800, y_cells=12800)]
    result = run(*arguments, ranks=ranks, prefix=limited("-v 1500000"))
    assert result.code == 2
    assert "ulimit -v" in result.stderr


@cases(
    "arguments",
    quick=[
        [*settings(x_cells=1, y_cells=100000), "--profile", "--block=8x8"],
        settings(x_cells=900, y_cells=900, image_frequency=1, visit_frequency=1),
    ],
    slow=[
        settings(x_cells=1, y_cells=100000),
        [*settings(x_cells=100000, y_cells=1), "--schedule=per-kernel", "--trace=t.json"],
    ],
)
def test_the_memory_that_check_foretells_covers_the_run(arguments):
    arguments = [deck_of("tube_x"), *settings(end_step=1), *arguments]
    foretold = float(re.search(r"Memory +(\S+) MiB", run(*arguments, "--check").stdout)[1])
    peak = run(*arguments).report["memory"]["peak_bytes"] / 2**20
    assert peak <= foretold + 0.1 < 1.5 * peak


@pytest.mark.slow
def test_a_tall_mesh_either_runs_under_a_limit_or_is_refused():
    arguments = [deck_of("tube_y"), *settings(x_cells=1, y_cells=200000, end_step=1)]
    codes = [
        run(*arguments, prefix=limited(f"-v {mebibytes << 10}"), binary=variant("inexact")).code
        for mebibytes in range(200, 1000, 100)
    ]
    assert codes == sorted(codes, reverse=True)
    assert set(codes) == {0, 2}


@on_ranks
def test_too_short_a_timestep_is_a_breakdown(ranks):
    hot = "state 3 density=1 energy=1e15 geometry=point xmin=9 ymin=5"
    result = run(deck_of("walls"), "--set", hot, ranks=ranks)
    assert result.code == 3
    assert re.search(
        r"step 1: the timestep, .* by control sound, is under 1e-07 in cell 34, 25", result.stderr
    )


@rotated(
    number=[signal.SIGTERM, signal.SIGINT, *IGNORABLE_SIGNALS],
    ranks=[1, 3],
    quick=[(signal.SIGTERM, 3), (signal.SIGINT, 1)],
)
def test_a_signal_to_one_rank_stops_all_with_complete_outputs(number, ranks, tmp_path):
    result = interrupted(tmp_path, ranks, lambda pids: os.kill(pids[-1], number))
    assert result.code == result.report["exit_code"] == 5
    steps = result.report["final"]["step"]
    assert f"stopped by {number.name} after step {steps}" in result.stderr
    assert re.search(rf"step: +{steps} .*Calculation stopped", result.log, re.DOTALL)
    assert result.report["digest"] == run(*ENDLESS, *settings(end_step=steps)).digest


def test_a_signal_that_was_inherited_as_ignored_stays_ignored(tmp_path):
    def interrupt(pids):
        for number in IGNORABLE_SIGNALS:
            os.kill(pids[0], number)
        time.sleep(0.3)
        os.kill(pids[0], signal.SIGTERM)

    ignoring = ["sh", "-c", 'trap "" HUP USR1 USR2 XCPU && exec "$@"', "sh"]
    assert "stopped by SIGTERM" in interrupted(tmp_path, 1, interrupt, prefix=ignoring).stderr


def test_a_rank_that_is_killed_takes_the_others_with_it(tmp_path):
    assert interrupted(tmp_path, 3, lambda pids: os.kill(pids[-1], signal.SIGKILL)).code != 0


@pytest.mark.slow
def test_mpirun_on_a_build_without_mpi_is_refused():
    result = run(ranks=2, binary=variant("inexact"))
    assert (result.code, result.log) == (2, None)
    assert "started 2 processes" in result.stderr
    assert "no MPI" in result.stderr


def test_another_launchers_copies_are_refused():
    # All that a process sees of a launcher that its MPI cannot talk to.
    is_open_mpi = "Open MPI" in run("--version").stdout
    variable = "PMI_SIZE" if is_open_mpi else "OMPI_COMM_WORLD_SIZE"
    result = run(env={variable: 4})
    assert (result.code, result.log) == (2, None)
    assert "started 4 processes" in result.stderr
    assert "own launcher" in result.stderr
    assert run(env={variable: 1}).code == 0


def test_standard_output_may_lose_its_reader_but_not_its_disk():
    full = run("--version", prefix=["sh", "-c", 'exec "$@" > /dev/full', "sh"])
    assert (full.code, "cannot write standard output" in full.stderr) == (4, True)
    unread = run(deck_of("walls"), prefix=["bash", "-c", 'set -o pipefail; "$@" | true', "sh"])
    assert_known_answer("walls", unread)
