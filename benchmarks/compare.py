#!/usr/bin/env python3
"""Times clover_leaf beside other ports of CloverLeaf, and checks the speed and memory targets."""

import argparse
import os
import statistics
import sys
from pathlib import Path

from common import ROOT, BenchmarkError, command_of, print_table
from measuring import (
    BUSY_DECK,
    STOCK_DECK,
    Case,
    Contender,
    Samples,
    ratios,
    resized,
    take_turns,
    with_spread,
)

CASES = {
    "960": resized("960x960", STOCK_DECK, 960, 87),
    "busy": resized("960x960, busy", BUSY_DECK, 960, 87),
    "3840": resized("3840x3840", STOCK_DECK, 3840, 10),
    "128": resized("128x128", STOCK_DECK, 128, 200),
}
OURS = {
    "fused": "--schedule=fused",
    "per-kernel": "--schedule=per-kernel",
    "loops": "--backend=loops",
}
BASELINE = "baseline"

# Beside the fastest peer. The small mesh is a core's share of a strong-scaled run, where every port
# works from cache.
LEAST_SPEED_UP = {"fused": 4.0, "per-kernel": 1.4, "loops": 1.4}
LEAST_SMALL_SPEED_UP = {"fused": 2.0, "per-kernel": 0.0, "loops": 0.0}
# Beside the same schedule of commit ee1bbc9. With AVX-512, `fused` must gain on large meshes.
BASELINE_SCHEDULES = ("fused", "per-kernel")
NO_SLOWER = 0.97
AVX_512_WIDTH = 8
LEAST_FUSED_GAIN = {CASES["960"]: 1.25, CASES["busy"]: 1.1, CASES["3840"]: 1.25}
MOST_FUSED_BYTES_PER_CELL = 40


def contenders(options: argparse.Namespace) -> list[Contender]:
    """Each binary on all the cores: once as threads, and once as ranks."""
    shapes = {(1, options.cores)} if options.no_mpi else {(1, options.cores), (options.cores, 1)}
    ours = command_of(options.binary)
    programs = [(name, (*ours, OURS[name]), False) for name in options.only]
    if options.baseline:
        earlier = command_of(options.baseline)
        programs += [
            (f"{BASELINE} {name}", (*earlier, OURS[name]), False)
            for name in options.only
            if name in BASELINE_SCHEDULES
        ]
    programs += [(Path(command_of(peer)[0]).name, command_of(peer), True) for peer in options.peer]
    return [
        Contender(name, command, ranks, threads, is_peer)
        for name, command, is_peer in programs
        for ranks, threads in sorted(shapes)
    ]


def missed_targets(
    case: Case, contender: Contender, samples: Samples, bar: Samples | None
) -> list[str]:
    if contender.is_peer or contender.name not in OURS:
        return []
    missed = []
    least = (LEAST_SMALL_SPEED_UP if case == CASES["128"] else LEAST_SPEED_UP)[contender.name]
    if bar and statistics.median(ratios(bar, samples)) < least:
        missed.append(f"{contender.name} is not {least}x the fastest peer on {case.name}")
    is_lean = samples.bytes_per_cell <= MOST_FUSED_BYTES_PER_CELL
    if contender.name == "fused" and case == CASES["3840"] and not is_lean:
        missed.append(f"fused takes over {MOST_FUSED_BYTES_PER_CELL} bytes a cell")
    return missed


def gains(contender: Contender, results: dict[Contender, Samples]) -> list[float]:
    """Over the baseline on the same schedule, ranks and threads; empty if that was not run."""
    twin = (f"{BASELINE} {contender.name}", contender.ranks)
    return [
        ratio
        for other, samples in results.items()
        if (other.name, other.ranks) == twin
        for ratio in ratios(samples, results[contender])
    ]


def least_gain(case: Case, contender: Contender, samples: Samples) -> float:
    must_gain = contender.name == "fused" and samples.vector_width == AVX_512_WIDTH
    return LEAST_FUSED_GAIN.get(case, NO_SLOWER) if must_gain else NO_SLOWER


def missed_gains(case: Case, results: dict[Contender, Samples]) -> list[str]:
    return [
        f"{each.name} on {each.ranks} x {each.threads} is not {least}x the baseline on {case.name}"
        for each, samples in results.items()
        if (found := gains(each, results))
        and statistics.median(found) < (least := least_gain(case, each, samples))
    ]


def compare(case: Case, options: argparse.Namespace) -> list[str]:
    results = take_turns(contenders(options), case, options.repeats, options.launcher)
    peers = [samples for contender, samples in results.items() if contender.is_peer]
    bar = min(peers, key=lambda samples: samples.median, default=None)
    print(f"{case.name}, {case.steps} steps; median (least to most) of {options.repeats} rounds\n")
    print_table(
        [
            "Program",
            "Ranks x threads",
            "ns a cell a step",
            "Speed / fastest peer",
            "Bytes a cell",
            "Speed / baseline",
        ],
        [
            [
                contender.name,
                f"{contender.ranks} x {contender.threads}",
                with_spread(samples.nanoseconds, 1),
                with_spread(ratios(bar, samples), 2) if bar else "",
                f"{samples.bytes_per_cell:.0f}",
                with_spread(found, 2) if (found := gains(contender, results)) else "",
            ]
            for contender, samples in results.items()
        ],
    )
    missed = [text for pair in results.items() for text in missed_targets(case, *pair, bar)]
    return missed + missed_gains(case, results)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", nargs="+", action="extend", default=[], metavar="BINARY")
    parser.add_argument("--binary", default=str(ROOT / "clover_leaf"), help="ours")
    parser.add_argument("--baseline", metavar="BINARY", help="an earlier build of ours")
    parser.add_argument("--only", nargs="+", choices=OURS, default=list(OURS), help="of ours")
    parser.add_argument("--cases", nargs="+", choices=CASES, default=list(CASES))
    parser.add_argument("--cores", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--launcher", default="mpirun -n", help="the rank count is added to it")
    parser.add_argument("--no-mpi", action="store_true", help="run on threads only")
    options = parser.parse_args()
    try:
        missed = [text for name in options.cases for text in compare(CASES[name], options)]
    except (BenchmarkError, OSError) as error:
        print(f"compare.py: {error}", file=sys.stderr)
        return 2
    for text in missed:
        print(f"Target missed: {text}")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
