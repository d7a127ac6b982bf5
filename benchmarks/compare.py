#!/usr/bin/env python3
"""Times clover_leaf beside other ports of CloverLeaf, or beside an earlier build of its own."""

import sys
from argparse import Namespace
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import product

from common import command_of, print_table
from driver import NO_SLOWER, Figure, drive, parser_with, with_spread
from measuring import (
    BUSY,
    LARGE,
    STOCK,
    STOCK_DECK,
    Case,
    Contender,
    Samples,
    ratios,
    resized,
    shapes,
    take_turns,
)

SMALL = resized("128x128", STOCK_DECK, 128, 200)
CASES = {"960": STOCK, "busy": BUSY, "3840": LARGE, "128": SMALL}
WAYS = {
    "fused": "--schedule=fused",
    "per-kernel": "--schedule=per-kernel",
    "loops": "--backend=loops",
}
ARITHMETICS = {"exact": (), "fast": ("--arithmetic=fast",)}

# Beside the fastest peer. The small mesh is a core's share of a strong-scaled run, where every port
# works from cache.
LEAST_SPEED_UP = {"fused": 4.0, "per-kernel": 1.4, "loops": 1.4}
LEAST_SMALL_SPEED_UP = {"fused": 2.0}


def commands(options: Namespace) -> dict[str, tuple[str, ...]]:
    found = {}
    for way, name in product(options.only, options.arithmetic):
        arguments = (WAYS[way], *ARITHMETICS[name])
        found[f"{name} {way}"] = (*command_of(options.binary), *arguments)
        if options.baseline:
            found[f"baseline {name} {way}"] = (*command_of(options.baseline), *arguments)
    return found | {peer: command_of(peer) for peer in options.peer}


def figures(case: Case, results: Mapping[str, Samples], options: Namespace) -> Iterator[Figure]:
    peers = [results[f"{peer}, {shape}"] for peer in options.peer for shape in shapes(options)]
    bar = min(peers, key=lambda samples: samples.median, default=None)
    for way, arithmetic, shape in product(options.only, options.arithmetic, shapes(options)):
        name = f"{arithmetic} {way}, {shape}"
        if bar:
            least = (LEAST_SMALL_SPEED_UP if case == SMALL else LEAST_SPEED_UP).get(way)
            gains = ratios(bar, results[name])
            yield Figure(f"{case.name}: {name}: speed / fastest peer", gains, least)
        if options.baseline:
            gains = ratios(results[f"baseline {name}"], results[name])
            yield Figure(f"{case.name}: {name}: speed / baseline", gains, NO_SLOWER)


def compare(case: Case, options: Namespace) -> Iterator[Figure]:
    runs = {
        f"{name}, {shape}": Contender(command, case, shape)
        for name, command in commands(options).items()
        for shape in shapes(options)
    }
    results = take_turns(runs, options.repeats)
    print(f"{case.name}, {case.steps} steps; median (least to most) of {options.repeats} rounds\n")
    print_table(
        ["Program, ranks x threads", "ns a cell a step", "Bytes a cell"],
        [
            [name, with_spread(samples.nanoseconds, 1), f"{samples.bytes_per_cell:.0f}"]
            for name, samples in results.items()
        ],
    )
    return figures(case, results, options)


if __name__ == "__main__":
    shared = ["--peer", "--baseline", "--cores", "--launcher", "--no-mpi"]
    parser = parser_with(__doc__, *shared, repeats=3)
    parser.add_argument("--only", nargs="+", choices=WAYS, default=list(WAYS), help="of ours")
    parser.add_argument("--arithmetic", nargs="+", choices=ARITHMETICS, default=["exact"])
    parts = {name: partial(compare, case) for name, case in CASES.items()}
    sys.exit(drive(parser, parts, chooser="--cases"))
