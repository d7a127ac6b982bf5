#!/usr/bin/env python3
"""Measures what open sides, gravity and conserved energy add to CloverLeaf's fused step."""

import sys
from argparse import Namespace
from collections.abc import Iterator

from common import command_of
from driver import NO_SLOWER, Figure, drive, parser_with
from measuring import BUSY_DECK, Contender, Samples, Shape, ratios, resized, take_turns, with_line

# Each option's settings, and the most that it may multiply the step's time by.
OPTIONS = {
    "periodic sides": ("x_boundary=periodic y_boundary=periodic", 1.03),
    "outflow sides": ("x_boundary=outflow y_boundary=outflow", 1.03),
    "gravity": ("y_gravity=-0.1", 1.03),
    "conserve_energy": ("conserve_energy", 1.15),
}


def measure(options: Namespace) -> dict[str, Samples]:
    ours, shape = command_of(options.binary), Shape(threads=options.threads)
    plain = resized("busy", BUSY_DECK, options.size, options.steps)
    runs = {"off": Contender(ours, plain, shape)} | {
        name: Contender(ours, with_line(plain, f"{settings}\nscheme=cloverleaf"), shape)
        for name, (settings, _) in OPTIONS.items()
    }
    if options.baseline:
        runs["baseline"] = Contender(command_of(options.baseline), plain, shape)
    return take_turns(runs, options.repeats)


def costs(options: Namespace) -> Iterator[Figure]:
    results = measure(options)
    pairs = [(name, "off", most, None) for name, (_, most) in OPTIONS.items()]
    earlier = [("off", "baseline", 1 / NO_SLOWER, 1 / NO_SLOWER)] if options.baseline else []
    for name, other, most, most_memory in [*pairs, *earlier]:
        memory = results[name].bytes_per_cell / results[other].bytes_per_cell
        yield Figure(f"{name} / {other}: time", ratios(results[name], results[other]), most=most)
        yield Figure(f"{name} / {other}: peak memory", [memory], most=most_memory)


if __name__ == "__main__":
    parser = parser_with(__doc__, "--baseline", "--threads", repeats=5)
    parser.add_argument("--size", type=int, default=960, help="cells a side")
    parser.add_argument("--steps", type=int, default=200)
    sys.exit(drive(parser, {"costs": costs}))
