"""The benchmark scripts' logic. No speed is judged here."""

import re
import subprocess
import sys
from argparse import Namespace

import pytest
from support.running import BINARY, ROOT, environment

import compare
import driver
import measuring
import options

# Stands in for a build: its steps take `seconds`, and it notes how it was started.
STAND_IN = """#!/bin/sh
echo $OMP_NUM_THREADS "$@" $(grep scheme clover.in) >> $0.calls
echo "step: $(sed -n 's/.*end_step=//p' clover.in) 1 1 1 1 1 1 Wall clock {seconds}" > clover.out
"""


def benchmark(name, *arguments):
    return subprocess.run(
        [sys.executable, ROOT / "benchmarks" / name, *arguments],
        env=environment(),
        capture_output=True,
        text=True,
        check=False,
    )


def compare_with(peer, cores):
    arguments = ["--cases=128", "--repeats=1", "--binary", BINARY, "--peer", peer]
    return benchmark("compare.py", *arguments, f"--cores={cores}", "--only", "fused", "loops")


def over_baseline(name, folder, gain, *arguments):
    """The exit code, the figures that miss, and how our build was started."""
    for build, seconds in [("ours", 1), ("baseline", gain)]:
        (folder / build).write_text(STAND_IN.format(seconds=seconds))
        (folder / build).chmod(0o755)
    builds = [f"--binary={folder}/ours", f"--baseline={folder}/baseline"]
    done = benchmark(name, *builds, "--repeats=1", "--cores=2", *arguments)
    missed = re.findall("Target missed: (.*)", done.stdout)
    return done.returncode, missed, (folder / "ours.calls").read_text().splitlines()


@pytest.mark.slow
def test_every_program_gets_a_row_as_threads_and_as_ranks():
    result = compare_with(BINARY, cores=2)
    assert result.returncode == ("Target missed" in result.stdout), result.stderr
    for shape in ["1 x 2", "2 x 1"]:
        for name in ["exact fused", "exact loops", BINARY]:
            assert f"| {name}, {shape} " in result.stdout
        assert f": exact loops, {shape}: speed / fastest peer " in result.stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("peer", "cause"),
    [
        ("/no/such/peer", "there is no binary"),
        ("/bin/false", "false, 1 x 1 failed"),
        (f"{BINARY} --set end_step=3", "does not reach step 200"),
        (f"{BINARY} --set gamma=2", "solved something else"),
    ],
)
def test_a_peer_that_cannot_be_believed_is_an_error(peer, cause):
    result = compare_with(peer, cores=1)
    assert result.returncode == 2
    assert cause in result.stderr


def test_a_figure_is_judged_by_its_median():
    bounds = [(2, 2), (2.1, None), (None, 1.9), (None, None)]
    missed = [driver.Figure("", [9, 1, 2], *each).is_missed for each in bounds]
    assert missed == [False, True, True, False]


def test_the_fastest_peer_is_the_bar_within_each_round():
    chosen = Namespace(only=["fused"], arithmetic=["exact", "fast"], peer=["a", "b"])
    vars(chosen).update(baseline=None, cores=1, launcher="")
    times = {
        "a": [90] * 3,
        "b": [40, 80, 41],
        "exact fused": [11, 21, 4],
        "fast fused": [9, 19, 30],
    }
    results = {f"{name}, 1 x 1": measuring.Samples(each) for name, each in times.items()}
    exact, fast = compare.figures(measuring.LARGE, results, chosen)
    assert (exact.is_missed, fast.is_missed) == (True, False)


@pytest.mark.parametrize(("gain", "code"), [(1, 0), (0.9, 1)])
def test_a_baseline_must_only_be_matched(gain, code, tmp_path):
    arguments = ["--cases=960", "--only=fused", "--no-mpi", "--arithmetic", "exact", "fast"]
    found, missed, calls = over_baseline("compare.py", tmp_path, gain, *arguments)
    assert (found, len(missed)) == (code, 2 * code)
    assert calls == ["2 --schedule=fused", "2 --schedule=fused --arithmetic=fast"]
    assert (tmp_path / "baseline.calls").read_text().splitlines() == calls


@pytest.mark.parametrize(("seconds", "code"), [(1.15, 0), (1.25, 1)])
def test_axisymmetry_is_timed_against_the_planar_step(seconds, code, tmp_path):
    choice = f"$(grep -q axisymmetric clover.in && echo {seconds} || echo 1)"
    (tmp_path / "ours").write_text(STAND_IN.format(seconds=choice))
    (tmp_path / "ours").chmod(0o755)
    arguments = ["--only=axisymmetric", "--repeats=1", "--cores=2", "--launcher=nice -n"]
    done = benchmark("targets.py", f"--binary={tmp_path}/ours", *arguments)
    assert (done.returncode, done.stdout.count("Target missed")) == (code, 2 * code)
    assert "2 --strict scheme=accurate" in (tmp_path / "ours.calls").read_text()


@pytest.mark.slow
def test_each_timed_option_takes_effect():
    binaries = {"binary": str(BINARY), "baseline": str(BINARY)}
    results = options.measure(Namespace(**binaries, size=64, steps=10, threads=1, repeats=1))
    energies = {name: samples.kinetic_energy for name, samples in results.items()}
    assert energies.pop("baseline") == energies["off"]
    assert len(set(energies.values())) == 1 + len(options.OPTIONS)
