#!/usr/bin/env python3
"""Measures what tracers cost in time and memory, and checks that against their targets."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from common import ROOT, BenchmarkError, command_of, print_table
from measuring import BUSY_DECK, Contender, ratios, resized, take_turns, with_spread

SIZE = 960
BUSY = resized("busy", BUSY_DECK, SIZE, 87)
MIXING_DECK = ROOT / "decks" / "kelvin_helmholtz.in"
# Two whole rounds between sorts.
WINDOW = 128
MOST_STEP_RATIO, MOST_BYTES, MOST_GROWTH, MOST_NOISE = 2, 48, 1.3, 1.03


@dataclass
class Figure:
    name: str
    values: list[float]
    most: float | None = None

    @property
    def is_missed(self) -> bool:
        return self.most is not None and statistics.median(self.values) > self.most


@dataclass
class Traced:
    """One run, on one core."""

    bytes_each: float
    nanoseconds_each: list[float]  # step by step


def lattice(along: int) -> tuple[str, ...]:
    return (f"--set=x_tracers={along}", f"--set=y_tracers={along}")


def run_traced(solver: tuple[str, ...], deck: Path, *arguments: str) -> Traced:
    command = [*solver, str(deck), *arguments, "--json=run.json", "--trace=trace.json"]
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"OMP_NUM_THREADS": "1"}
        done = subprocess.run(
            command, cwd=folder, env=environment, capture_output=True, text=True, check=False
        )
        if done.returncode != 0:
            raise BenchmarkError(f"{deck.name} failed:\n{done.stderr[-500:]}")
        report = json.loads(Path(folder, "run.json").read_text())
        trace = json.loads(Path(folder, "trace.json").read_text())
    if trace["otherData"]["events_left_out"]:
        raise BenchmarkError(f"the trace of {deck.name} is not whole")
    count = report["tracers"]["count"]
    held = [row for row in report["memory"]["by_purpose"] if row["purpose"] == "tracers"]
    # Each step enters the region twice: before the gas's step, and after it.
    spent = [event["dur"] for event in trace["traceEvents"] if event["name"] == "tracers"]
    steps = zip(spent[::2], spent[1::2], strict=True)
    return Traced(
        sum(row["peak_bytes"] for row in held) / count,
        [1000 * (before + after) / count for before, after in steps],
    )


def whole_step(solver: tuple[str, ...], options: argparse.Namespace) -> list[Figure]:
    figures = []
    for shape, ranks, threads in [("2 threads", 1, 2), ("2 ranks", 2, 1)]:
        commands = {"without": solver, "with": solver + lattice(SIZE)}
        if options.baseline:
            commands["baseline"] = (*command_of(options.baseline), "--quiet")
        runs = {name: Contender(name, each, ranks, threads) for name, each in commands.items()}
        results = take_turns(list(runs.values()), BUSY, options.repeats, options.launcher)
        plain, traced = results[runs["without"]], results[runs["with"]]
        name = f"Step with a tracer a cell / without, {shape}"
        figures.append(Figure(name, ratios(traced, plain), MOST_STEP_RATIO))
        if options.baseline:
            name = f"Step without tracers / baseline, {shape}"
            figures.append(Figure(name, ratios(plain, results[runs["baseline"]]), MOST_NOISE))
    return figures


def ten_times(solver: tuple[str, ...], options: argparse.Namespace) -> list[Figure]:
    sides = {"0.1": round(SIZE / 10**0.5), "1": SIZE, "10": round(SIZE * 10**0.5)}
    rounds = [
        {name: run_traced(solver, BUSY_DECK, *lattice(side)) for name, side in sides.items()}
        for _ in range(options.repeats)
    ]
    costs = {
        name: [statistics.mean(each[name].nanoseconds_each) for each in rounds] for name in sides
    }
    growth = [more / fewer for more, fewer in zip(costs["10"], costs["1"], strict=True)]
    return [
        *(Figure(f"ns a tracer, at {name} a cell", cost) for name, cost in costs.items()),
        Figure("Cost of each, at 10 a cell / at 1", growth, MOST_GROWTH),
        Figure("Bytes a tracer", [each["1"].bytes_each for each in rounds], MOST_BYTES),
    ]


def mixing(solver: tuple[str, ...], options: argparse.Namespace) -> list[Figure]:
    side = 512
    problem = {"x_cells": side, "y_cells": side, "end_step": 1000 + WINDOW, "end_time": 99}
    arguments = [*lattice(side), *(f"--set={name}={value}" for name, value in problem.items())]
    runs = [run_traced(solver, MIXING_DECK, *arguments) for _ in range(options.repeats)]
    growth = [
        sum(run.nanoseconds_each[-WINDOW:]) / sum(run.nanoseconds_each[:WINDOW]) for run in runs
    ]
    return [Figure("Cost of each, after 1,000 steps of mixing / at first", growth, MOST_GROWTH)]


PARTS: dict[str, Callable[[tuple[str, ...], argparse.Namespace], list[Figure]]] = {
    "step": whole_step,
    "count": ten_times,
    "mixing": mixing,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--binary", default=str(ROOT / "clover_leaf"), help="and any options for it"
    )
    parser.add_argument("--baseline", help="another build, which a run without tracers must match")
    parser.add_argument("--only", choices=list(PARTS))
    parser.add_argument("--launcher", default="mpirun -n")
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    try:
        solver = (*command_of(options.binary), "--quiet")
        parts = [PARTS[options.only]] if options.only else list(PARTS.values())
        figures = [figure for part in parts for figure in part(solver, options)]
    except (BenchmarkError, OSError) as error:
        print(f"tracers.py: {error}", file=sys.stderr)
        return 2
    print_table(
        ["Figure", "Median (range)", "At most"],
        [[each.name, with_spread(each.values, 2), str(each.most or "")] for each in figures],
    )
    missed = [each for each in figures if each.is_missed]
    for each in missed:
        print(f"Target missed: {each.name}")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
