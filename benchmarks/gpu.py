#!/usr/bin/env python3
"""Times a build's GPU back ends, beside the GPU's copy bandwidth and any other ports."""

import json
import subprocess
import sys
from argparse import Namespace
from functools import partial

from common import BenchmarkError, command_of, print_table
from driver import Figure, drive, parser_with, with_spread
from measuring import (
    BUSY_DECK,
    STOCK_DECK,
    Case,
    Contender,
    Shape,
    ratios,
    resized,
    take_turns,
    with_line,
)

CASES = {
    "3840": resized("3840x3840", STOCK_DECK, 3840, 87),
    "busy": resized("3840x3840, busy", BUSY_DECK, 3840, 350),
    "7680": resized("7680x7680", STOCK_DECK, 7680, 87),
    "960": resized("960x960, busy", BUSY_DECK, 960, 350),
    "256": resized("256x256, busy", BUSY_DECK, 256, 350),
}
SCHEDULES = {
    "cuda": ["fused", "per-kernel"],
    "hip": ["fused", "per-kernel"],
    "omp-target": ["per-kernel"],
}


def output_of(*command: str) -> str:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise BenchmarkError(f"{' '.join(command)} failed:\n{done.stderr[-500:]}")
    return done.stdout


def report(case: Case, options: Namespace) -> list[Figure]:
    """Prints a table of its own, for no GPU has a target."""
    ours = command_of(options.binary)
    devices = output_of(*ours, "--list").splitlines()
    backends = [name for name in SCHEDULES if any(line.startswith(name) for line in devices)]
    if not backends:
        raise BenchmarkError("this build has no GPU back end; `make info` says why")
    commands = {
        f"{backend} {name}": (*ours, f"--backend={backend}", "--quiet", f"--schedule={name}")
        for backend in backends
        for name in SCHEDULES[backend]
    } | {peer: command_of(peer) for peer in options.peer}
    peaks = json.loads(output_of(*ours, f"--backend={backends[0]}", "--peaks"))
    bandwidth = peaks["bytes_per_second"]
    runs = {name: Contender(command, case, Shape()) for name, command in commands.items()}
    name, command = next(iter(commands.items()))
    runs[f"{name}, fast"] = Contender((*command, "--arithmetic=fast"), case, Shape())
    runs[f"{name}, accurate"] = Contender(command, with_line(case, "scheme=accurate"), Shape())
    results = take_turns(runs, options.repeats)
    first = next(iter(results.values()))
    card = next(line for line in devices if line.startswith(backends[0]))
    print(f"{card}; it copies {bandwidth / 1e9:.0f} GB/s")
    print(f"{case.name}; median (least to most) of {options.repeats} rounds\n")
    print_table(
        ["Program", "ns a cell a step", "Time / first", "Bytes copied in that time"],
        [
            [
                name,
                with_spread(samples.nanoseconds, 3),
                with_spread(ratios(samples, first), 2),
                f"{1e-9 * samples.median * bandwidth:.0f}",
            ]
            for name, samples in results.items()
        ],
    )
    return []


if __name__ == "__main__":
    parts = {name: partial(report, case) for name, case in CASES.items()}
    sys.exit(drive(parser_with(__doc__, "--peer", repeats=3), parts))
