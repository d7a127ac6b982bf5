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
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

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


@dataclass(frozen=True)
class Contender:
    name: str
    command: tuple[str, ...]
    ranks: int = 1
    threads: int = 1
    is_peer: bool = False
    copies: int = 1  # run at once; the slowest counts


@dataclass
class Samples:
    """One contender's runs of one case."""

    nanoseconds: list[float] = field(default_factory=list)  # for each cell and step
    bytes_per_cell: float = 0
    kinetic_energy: float = math.nan
    vector_width: int = 0  # in doubles, if the log says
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


def run_once(contender: Contender, case: Case, launcher: str, samples: Samples) -> None:
    launch = [*shlex.split(launcher), str(contender.ranks)] if contender.ranks > 1 else []
    environment = os.environ | {"OMP_NUM_THREADS": str(contender.threads)}
    if contender.ranks == 1 and contender.threads > 1:
        environment = {"OMP_PROC_BIND": "true"} | environment
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as output:
        Path(folder, "clover.in").write_text(case.deck)
        process = subprocess.Popen(
            [*launch, *contender.command],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        log = Path(folder, "clover.out")
        if process.returncode != 0 or not log.exists():
            output.seek(0)
            said = output.read().decode(errors="replace")[-500:]
            raise BenchmarkError(f"{contender.name} failed on {case.name}:\n{said}")
        seconds, samples.kinetic_energy = read_log(log.read_text(), case)
        if width := re.search(r"Vector width +(\d+)", log.read_text()):
            samples.vector_width = int(width[1])
        if (report := Path(folder, "run.json")).exists():
            samples.setup_steps.append(
                json.loads(report.read_text())["setup_seconds"] * case.steps / seconds
            )
    samples.nanoseconds.append(1e9 * seconds / (case.cells * case.steps))
    # The system gives the peak of the largest process, and the ranks are alike.
    samples.bytes_per_cell = 1024 * usage.ru_maxrss * contender.ranks / case.cells


def run_copies(contender: Contender, case: Case, launcher: str, samples: Samples) -> None:
    with ThreadPoolExecutor(contender.copies) as pool:
        runs = [
            pool.submit(run_once, contender, case, launcher, samples)
            for _ in range(contender.copies)
        ]
    for run in runs:
        run.result()
    samples.nanoseconds[-len(runs) :] = [max(samples.nanoseconds[-len(runs) :])]


def take_turns(
    contenders: Sequence[Contender], case: Case, repeats: int, launcher: str = "mpirun -n"
) -> dict[Contender, Samples]:
    """Runs each in turn, round after round, so that a noisy spell falls on them all."""
    results = {contender: Samples() for contender in contenders}
    for repeat in range(repeats):
        print(f"{case.name}: round {repeat + 1} of {repeats}", file=sys.stderr)
        for contender, samples in results.items():
            run_copies(contender, case, launcher, samples)
    expected = results[contenders[0]].kinetic_energy
    for contender, samples in results.items():
        # Some ports print only four digits.
        if not math.isclose(samples.kinetic_energy, expected, rel_tol=2e-3):
            raise BenchmarkError(f"{contender.name} solved something else on {case.name}")
    return results


def ratios(numerator: Samples, denominator: Samples) -> list[float]:
    """Round by round."""
    return [a / b for a, b in zip(numerator.nanoseconds, denominator.nanoseconds, strict=True)]


def with_spread(values: Sequence[float], digits: int) -> str:
    low, middle, high = min(values), statistics.median(values), max(values)
    return f"{middle:.{digits}f} ({low:.{digits}f} to {high:.{digits}f})"
