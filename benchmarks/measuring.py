"""Times any port of CloverLeaf, by what they all do: read clover.in, and write clover.out."""

import json
import math
import os
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from argparse import Namespace
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from common import ROOT, BenchmarkError

STOCK_DECK = ROOT / "decks" / "test_problem_2.in"
BUSY_DECK = ROOT / "tests" / "answers" / "busy.in"


@dataclass(frozen=True)
class Case:
    name: str
    deck: str
    cells: int
    steps: int


def resized(name: str, deck: Path, size: int, steps: int, height: int | None = None) -> Case:
    """The deck on another mesh, square by default, in the plain words that every port reads."""
    text = re.sub(r"(?m)^ *(!|test_problem).*\n", "", deck.read_text())
    for keyword, value in [("x_cells", size), ("y_cells", height or size), ("end_step", steps)]:
        text = re.sub(rf"{keyword}=\d+", f"{keyword}={value}", text)
    return Case(name, text, size * (height or size), steps)


def with_line(case: Case, line: str) -> Case:
    return replace(case, deck=case.deck.replace("*endclover", f"{line}\n*endclover"))


STOCK = resized("960x960", STOCK_DECK, 960, 87)
BUSY = resized("960x960, busy", BUSY_DECK, 960, 87)
LARGE = resized("3840x3840", STOCK_DECK, 3840, 10)


class Shape(NamedTuple):
    ranks: int = 1
    threads: int = 1
    launcher: str = ""

    def __str__(self) -> str:
        return f"{self.ranks} x {self.threads}"


def shapes(options: Namespace) -> list[Shape]:
    """All the cores: once as threads, and once as ranks."""
    as_ranks = [Shape(options.cores, 1, options.launcher)]
    return [Shape(threads=options.cores), *as_ranks * (options.cores > 1 and not options.no_mpi)]


@dataclass(frozen=True)
class Contender:
    command: tuple[str, ...]
    case: Case
    shape: Shape
    copies: int = 1  # run at once; the slowest counts


@dataclass
class Samples:
    """One contender's runs of one case."""

    nanoseconds: list[float] = field(default_factory=list)  # for each cell and step
    bytes_per_cell: float = 0
    kinetic_energy: float = math.nan
    other_seconds: list[float] = field(default_factory=list)  # before the steps, and after them
    setup_steps: list[float] = field(default_factory=list)  # from a run given --json=run.json

    @property
    def median(self) -> float:
        return statistics.median(self.nanoseconds)


def read_log(log: str, case: Case) -> tuple[float, float]:
    """The step loop's seconds, and the final kinetic energy."""
    clocks = re.findall(r"Wall clock\s+(\S+)", log)
    summaries = re.findall(r"step:\s+(\d+)((?:\s+\S+){6})", log)
    if not clocks or not summaries or int(summaries[-1][0]) != case.steps:
        raise BenchmarkError(f"the log does not reach step {case.steps}")
    return float(clocks[-1]), float(summaries[-1][1].split()[5])


def run_once(name: str, contender: Contender, samples: Samples) -> None:
    case, shape = contender.case, contender.shape
    launch = [*shlex.split(shape.launcher), str(shape.ranks)] if shape.ranks > 1 else []
    environment = os.environ | {"OMP_NUM_THREADS": str(shape.threads)}
    if shape.ranks == 1 and shape.threads > 1:
        environment = {"OMP_PROC_BIND": "true"} | environment
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as output:
        Path(folder, "clover.in").write_text(case.deck)
        started = time.perf_counter()
        process = subprocess.Popen(
            [*launch, *contender.command],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
        _, status, usage = os.wait4(process.pid, 0)
        elapsed = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        log = Path(folder, "clover.out")
        if process.returncode != 0 or not log.exists():
            output.seek(0)
            said = output.read().decode(errors="replace")[-500:]
            raise BenchmarkError(f"{name} failed on {case.name}:\n{said}")
        seconds, samples.kinetic_energy = read_log(log.read_text(), case)
        if (report := Path(folder, "run.json")).exists():
            samples.setup_steps.append(
                json.loads(report.read_text())["setup_seconds"] * case.steps / seconds
            )
    samples.nanoseconds.append(1e9 * seconds / (case.cells * case.steps))
    samples.other_seconds.append(elapsed - seconds)
    # The system gives the peak of the largest process, and the ranks are alike.
    samples.bytes_per_cell = 1024 * usage.ru_maxrss * shape.ranks / case.cells


def run_copies(name: str, contender: Contender, samples: Samples) -> None:
    with ThreadPoolExecutor(contender.copies) as pool:
        runs = [pool.submit(run_once, name, contender, samples) for _ in range(contender.copies)]
    for run in runs:
        run.result()
    samples.nanoseconds[-len(runs) :] = [max(samples.nanoseconds[-len(runs) :])]


def take_turns(contenders: Mapping[str, Contender], repeats: int) -> dict[str, Samples]:
    """Runs each in turn, round after round, so that a noisy spell falls on them all."""
    results = {name: Samples() for name in contenders}
    first_case = next(iter(contenders.values())).case
    for repeat in range(repeats):
        print(f"{first_case.name}: round {repeat + 1} of {repeats}", file=sys.stderr)
        for name, contender in contenders.items():
            run_copies(name, contender, results[name])
    answers: dict[Case, float] = {}
    for name, contender in contenders.items():
        found = results[name].kinetic_energy
        # Some ports print only four digits.
        if not math.isclose(found, answers.setdefault(contender.case, found), rel_tol=2e-3):
            raise BenchmarkError(f"{name} solved something else on {contender.case.name}")
    return results


def ratios(numerator: Samples, denominator: Samples) -> list[float]:
    """Round by round."""
    return [a / b for a, b in zip(numerator.nanoseconds, denominator.nanoseconds, strict=True)]
