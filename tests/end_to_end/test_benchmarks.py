"""The benchmark scripts' logic. No speed is judged here."""

import subprocess
import sys
from argparse import Namespace

import pytest
from support.running import BINARY, ROOT, environment

import compare
import measuring
import options


def compare_with(peer):
    arguments = ["--cases=128", "--repeats=2", "--cores=2", "--binary", BINARY, "--peer", peer]
    return subprocess.run(
        [sys.executable, ROOT / "benchmarks/compare.py", *arguments],
        env=environment(),
        capture_output=True,
        text=True,
        check=False,
    )


@pytest.mark.slow
def test_every_program_gets_a_row_as_threads_and_as_ranks():
    result = compare_with(BINARY)
    assert result.returncode == ("Target missed" in result.stdout), result.stderr
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in result.stdout.splitlines()]
    rows = [row for row in rows if row][2:]
    names = ["fused", "per-kernel", "loops", BINARY.name]
    assert [row[:2] for row in rows] == [
        [name, shape] for name in names for shape in ["1 x 2", "2 x 1"]
    ]
    assert "1.00 (1.00 to 1.00)" in [row[3] for row in rows[6:]]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("peer", "cause"),
    [
        ("/no/such/peer", "there is no binary"),
        ("/bin/false", "false failed"),
        (f"{BINARY} --set end_step=3", "does not reach step 200"),
        (f"{BINARY} --set gamma=2", "solved something else"),
    ],
)
def test_a_peer_that_cannot_be_believed_is_an_error(peer, cause):
    result = compare_with(peer)
    assert result.returncode == 2
    assert cause in result.stderr


def test_targets_are_judged_on_ratios_within_each_round():
    fused, case = measuring.Contender("fused", ()), compare.CASES["3840"]
    bar = measuring.Samples([40, 80, 41])
    assert compare.missed_targets(case, fused, measuring.Samples([9, 19, 30], 40), bar) == []
    assert len(compare.missed_targets(case, fused, measuring.Samples([11, 21, 4], 41), bar)) == 2


def test_a_gain_is_over_the_baseline_of_the_same_shape():
    def results(on_ranks, width=8):
        times = {
            ("fused", 1): 10,
            ("fused", 2): on_ranks,
            ("baseline fused", 1): 13,
            ("baseline fused", 2): 26,
        }
        return {
            measuring.Contender(name, (), ranks): measuring.Samples([ns], vector_width=width)
            for (name, ranks), ns in times.items()
        }

    assert compare.missed_gains(compare.CASES["960"], results(20)) == []
    (missed,) = compare.missed_gains(compare.CASES["960"], results(21))
    assert missed.startswith("fused on 2 x")
    assert compare.missed_gains(compare.CASES["960"], results(26, width=4)) == []
    assert len(compare.missed_gains(compare.CASES["960"], results(27, width=4))) == 1


@pytest.mark.slow
def test_each_timed_option_takes_effect():
    binaries = {"binary": str(BINARY), "baseline": str(BINARY)}
    results = options.measure(Namespace(**binaries, size=64, steps=10, threads=1, repeats=1))
    energies = {name: samples.kinetic_energy for name, samples in results.items()}
    assert energies.pop("baseline") == energies["off"]
    assert len(set(energies.values())) == 1 + len(options.OPTIONS)
