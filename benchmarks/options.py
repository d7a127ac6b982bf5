#!/usr/bin/env python3
"""Measures what open sides, gravity and conserved energy add to the fused step."""

import argparse
import os
import statistics
import sys
from dataclasses import replace

from common import ROOT, BenchmarkError, command_of, print_table
from measuring import BUSY_DECK, Case, Contender, Samples, ratios, resized, run_once, with_spread

# Each option's settings, and the most that it may multiply the step's time by.
OPTIONS = {
    "periodic sides": ("x_boundary=periodic y_boundary=periodic", 1.03),
    "outflow sides": ("x_boundary=outflow y_boundary=outflow", 1.03),
    "gravity": ("y_gravity=-0.1", 1.03),
    "conserve_energy": ("conserve_energy", 1.15),
}
MOST_NOISE = 1.03


def with_settings(case: Case, settings: str) -> Case:
    return replace(case, deck=case.deck.replace("*endclover", f"{settings}\n*endclover"))


def measure(options: argparse.Namespace) -> dict[str, Samples]:
    """In turn, round after round. Each solves another problem, so no answers are compared."""
    plain = resized("busy", BUSY_DECK, options.size, options.steps)
    ours = Contender("ours", command_of(options.binary), threads=options.threads)
    runs = {"off": (ours, plain)}
    runs |= {name: (ours, with_settings(plain, each)) for name, (each, _) in OPTIONS.items()}
    if options.baseline:
        runs["baseline"] = (replace(ours, command=command_of(options.baseline)), plain)
    results = {name: Samples() for name in runs}
    for repeat in range(options.repeats):
        print(f"round {repeat + 1} of {options.repeats}", file=sys.stderr)
        for name, (contender, case) in runs.items():
            run_once(contender, case, "", results[name])
    return results


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", default=str(ROOT / "clover_leaf"))
    parser.add_argument("--baseline", help="another build, which a run without options must match")
    parser.add_argument("--size", type=int, default=960, help="cells a side")
    parser.add_argument("--steps", type=int, default=200)
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--repeats", type=int, default=9)
    options = parser.parse_args()
    try:
        results = measure(options)
    except (BenchmarkError, OSError) as error:
        print(f"options.py: {error}", file=sys.stderr)
        return 2
    pairs = [(name, "off", most) for name, (_, most) in OPTIONS.items()]
    pairs += [("off", "baseline", MOST_NOISE)] if options.baseline else []
    rows, missed = [], []
    for name, other, most in pairs:
        times = ratios(results[name], results[other])
        memory = results[name].bytes_per_cell / results[other].bytes_per_cell
        rows.append([f"{name} / {other}", with_spread(times, 2), str(most), f"{memory:.2f}"])
        if statistics.median(times) > most or (name == "off" and memory > most):
            missed.append(name)
    print_table(["Runs", "Time", "At most", "Peak memory"], rows)
    for name in missed:
        print(f"Target missed: {name}")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
