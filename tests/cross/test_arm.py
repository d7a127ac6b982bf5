"""NEON and SVE give the same bits as every other CPU, under QEMU."""

import sys
from pathlib import Path

import pytest
from cross_builds import BARE, built, on_arm, with_sve
from support.answers import TINY, deck_of
from support.known import known
from support.making import shell
from support.running import ROOT, run

# Each build's CPU, and the vectors that it must report.
BUILDS = {
    "neon": (on_arm("cortex-a72"), "NEON", 2),
    "sve128": (with_sve(128), "SVE", 2),
    "sve256": (with_sve(256), "SVE", 4),
    "sve512": (on_arm("a64fx"), "SVE", 8),
}


@pytest.mark.parametrize("way", ["--schedule=fused", "--schedule=per-kernel", "--backend=loops"])
@pytest.mark.parametrize("build", BUILDS)
def test_known_answers(build: str, way: str) -> None:
    for case in known([*TINY, "all_options"]):
        case.check(way, binary=built(build), prefix=BUILDS[build][0])


@pytest.mark.parametrize("build", BUILDS)
def test_the_tuned_loops_use_the_vectors_of_the_build(build: str) -> None:
    cpu, vectors, lanes = BUILDS[build]
    machine = run(deck_of("one_step"), binary=built(build), prefix=cpu).report["run"]["machine"]
    assert (machine["vectors"], machine["vector_width"]) == (vectors, lanes)
    report = f"{sys.executable} benchmarks/vector_report.py --backend=openmp {built(build)}"
    assert f"| {vectors} " in shell(report, ROOT).stdout


@pytest.mark.parametrize(
    ("cpu", "flag"),
    [(with_sve(256), "256"), (on_arm("a64fx"), "512"), (on_arm("cortex-a72"), None)],
)
def test_a_native_build_finds_the_vector_length(
    tmp_path: Path, cpu: list[str], flag: str | None
) -> None:
    """The script stands in for a compiler on that CPU: what it links runs under QEMU."""
    compiler = tmp_path / "cc"
    compiler.write_text(
        f"""#!/bin/sh
        aarch64-linux-gnu-gcc $(echo "$*" | sed s/=native/=armv8-a{"+sve" if flag else ""}/) || exit
        for last; do :; done
        case $last in */probe)
          mv $last $last.arm; echo "exec {" ".join(cpu)} $last.arm" > $last; chmod +x $last
        esac"""
    )
    compiler.chmod(0o755)
    info = shell(f"make info {BARE} CUDA=0 HIP=0 CC={compiler}", ROOT).stdout
    assert f" -msve-vector-bits={flag} " in info if flag else "-msve" not in info
