"""The vector report passes vectorised loops, remainders and all, and fails scalar ones."""

import platform
import subprocess
import sys
from pathlib import Path

import pytest
from support.cases import cases
from support.making import shell
from support.running import BINARY, ROOT

import vector_report

LOOPS = vector_report.JUDGED["loops"]
on_x86 = pytest.mark.skipif(platform.machine() != "x86_64", reason="it compiles for x86")


def report(*arguments: object) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, ROOT / "benchmarks/vector_report.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def report_on_loops(folder: Path, variables: str) -> subprocess.CompletedProcess[str]:
    """Builds only the plain loop nests, with the Makefile's flags."""
    objects = " ".join(f"{folder}/src/kernels/{kernel}.o" for kernel in LOOPS)
    bare = "MPI=0 CUDA=0 HIP=0 HDF5=0 PNG=0 NATIVE=0"
    shell(f"make {bare} BUILD={folder} {variables} {objects}", ROOT)
    shell(f"cc -shared -o loops.so {objects}", folder)
    return report("--backend=loops", folder / "loops.so")


@on_x86
@cases("target", quick=["haswell"], slow=["skylake-avx512 -mprefer-vector-width=512"])
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_every_loop_of_the_step_is_vectorised(tmp_path: Path, compiler: str, target: str) -> None:
    done = report_on_loops(tmp_path, f"CC={compiler} CFLAGS='-march={target}'")
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.count("| 512 " if "512" in target else "| 256 ") == len(LOOPS)


@on_x86
def test_it_fails_with_the_vectoriser_off(tmp_path: Path) -> None:
    # GCC obeys `omp simd` in spite of -fno-tree-vectorize.
    done = report_on_loops(tmp_path, "CC=gcc CFLAGS='-march=haswell -fno-tree-loop-vectorize'")
    assert done.returncode == 1
    for kernel in set(LOOPS) - {"reset_field"}:
        assert f"loops: {kernel}._omp_fn.0 is not vectorised" in done.stderr


def test_the_tuned_loops_are_vectorised() -> None:
    done = report("--backend=openmp", BINARY)
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_binary_without_the_kernels_fails() -> None:
    assert report("/bin/true").returncode == 1
    assert report(ROOT / "Makefile").returncode == 2


def faults_of(function: str, lines: list[str]) -> list[str]:
    """A jump names the line that it goes to."""
    listing = "\n".join([f"0 <{function}>:", *(f" {k:x}:\t{text}" for k, text in enumerate(lines))])
    nests = list(vector_report.nests_in(listing))
    assert len(nests) == 1
    return [fault for fault in vector_report.faults(nests, nests[0].backend) if function in fault]


MACHINES = {
    "AVX": ("vmulpd %ymm0,%ymm1,%ymm2", "vfmadd132sd %xmm0,%xmm1,%xmm2", "jne    {} <f>"),
    "NEON": ("fmul\tv0.2d, v1.2d, v2.2d", "fmadd\td0, d1, d2, d3", "b.ne\t{} <f>  // b.any"),
    "SVE": ("fmul\tz0.d, p0/m, z0.d, z1.d", "fdiv\td0, d1, d2", "cbnz\tx1, {} <f>"),
}


@pytest.mark.parametrize("function", ["pdv_row", "pdv._omp_fn.1", "pdv.omp_outlined"])
@pytest.mark.parametrize("machine", MACHINES)
def test_only_the_main_loop_counts(machine: str, function: str) -> None:
    packed, scalar, branch = MACHINES[machine]
    to = branch.format
    assert not faults_of(function, [packed, to(0), scalar, to(2)]), "a remainder loop"
    assert not faults_of(function, ["nop", packed, to(1), *[scalar] * 7, to(0)]), "an unrolled one"
    assert faults_of(function, [scalar, to(0)])
    assert faults_of(function, [*[packed] * 20, scalar, to("14")]), "packed, but in no loop"
    assert faults_of(function, [packed, *[scalar] * 5, to(1), to(0)]), "packed in the outer loop"
    assert faults_of(function, [packed, scalar, to(0)]), "half packed"
