#!/usr/bin/env python3
"""Measures what tracers cost in time and memory, and checks that against their targets."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from common import ROOT, BenchmarkError, command_of
from driver import NO_SLOWER, Figure, drive, parser_with
from measuring import BUSY, BUSY_DECK, Contender, ratios, shapes, take_turns

SIZE = 960
MIXING_DECK = ROOT / "decks" / "kelvin_helmholtz.in"
# Two whole rounds between sorts.
WINDOW = 128
MOST_STEP_RATIO, MOST_BYTES, MOST_GROWTH = 2, 48, 1.3


@dataclass
class Traced:
    """One run, on one core."""

    bytes_each: float
    nanoseconds_each: list[float]  # step by step


def lattice(along: int) -> tuple[str, ...]:
    return (f"--set=x_tracers={along}", f"--set=y_tracers={along}")


def run_traced(options: Namespace, deck: Path, *arguments: str) -> Traced:
    command = [
        *command_of(options.binary),
        "--quiet",
        str(deck),
        *arguments,
        "--json=run.json",
        "--trace=trace.json",
    ]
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


def whole_step(options: Namespace) -> Iterator[Figure]:
    solver = (*command_of(options.binary), "--quiet")
    commands = {"without": solver, "with": solver + lattice(SIZE)}
    if options.baseline:
        commands["baseline"] = (*command_of(options.baseline), "--quiet")
    for shape in shapes(options):
        runs = {name: Contender(command, BUSY, shape) for name, command in commands.items()}
        results = take_turns(runs, options.repeats)
        costs = ratios(results["with"], results["without"])
        yield Figure(f"Step with a tracer a cell / without, {shape}", costs, most=MOST_STEP_RATIO)
        if options.baseline:
            gains = ratios(results["baseline"], results["without"])
            yield Figure(f"Speed without tracers / baseline, {shape}", gains, NO_SLOWER)


def ten_times(options: Namespace) -> list[Figure]:
    sides = {"0.1": round(SIZE / 10**0.5), "1": SIZE, "10": round(SIZE * 10**0.5)}
    rounds = [
        {name: run_traced(options, BUSY_DECK, *lattice(side)) for name, side in sides.items()}
        for _ in range(options.repeats)
    ]
    costs = {
        name: [statistics.mean(each[name].nanoseconds_each) for each in rounds] for name in sides
    }
    growth = [more / fewer for more, fewer in zip(costs["10"], costs["1"], strict=True)]
    return [
        *(Figure(f"ns a tracer, at {name} a cell", cost) for name, cost in costs.items()),
        Figure("Cost of each, at 10 a cell / at 1", growth, most=MOST_GROWTH),
        Figure("Bytes a tracer", [each["1"].bytes_each for each in rounds], most=MOST_BYTES),
    ]


def mixing(options: Namespace) -> list[Figure]:
    side = 512
    problem = {"x_cells": side, "y_cells": side, "end_step": 1000 + WINDOW, "end_time": 99}
    arguments = [*lattice(side), *(f"--set={name}={value}" for name, value in problem.items())]
    runs = [run_traced(options, MIXING_DECK, *arguments) for _ in range(options.repeats)]
    growth = [
        sum(run.nanoseconds_each[-WINDOW:]) / sum(run.nanoseconds_each[:WINDOW]) for run in runs
    ]
    return [
        Figure("Cost of each, after 1,000 steps of mixing / at first", growth, most=MOST_GROWTH)
    ]


if __name__ == "__main__":
    parser = parser_with(__doc__, "--baseline", "--cores", "--launcher", "--no-mpi", repeats=5)
    sys.exit(drive(parser, {"step": whole_step, "count": ten_times, "mixing": mixing}))
