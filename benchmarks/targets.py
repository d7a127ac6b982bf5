#!/usr/bin/env python3
"""Checks the memory that a cell takes, and what axisymmetry and Python add to a step's time."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from functools import partial

from common import command_of
from driver import Figure, Part, drive, parser_with
from from_python import beside_the_program
from measuring import BUSY, LARGE, Case, Contender, Shape, ratios, shapes, take_turns, with_line

# Each method's arguments, and a line for its deck. With --strict, a build that lacks it is refused.
METHODS = {
    "exact": ((), ""),
    "fast": (("--arithmetic=fast",), ""),
    "accurate": (("--strict",), "scheme=accurate"),
    "axisymmetric": (("--strict",), "axisymmetric"),
}
MOST_FOR_AN_AXIS = 1.2


def ours(method: str, case: Case, shape: Shape, options: Namespace) -> Contender:
    arguments, line = METHODS[method]
    return Contender((*command_of(options.binary), *arguments), with_line(case, line), shape)


def axisymmetry(options: Namespace) -> Iterator[Figure]:
    for shape in shapes(options):
        runs = {name: ours(name, BUSY, shape, options) for name in ["axisymmetric", "accurate"]}
        costs = ratios(*take_turns(runs, options.repeats).values())
        yield Figure(
            f"{BUSY.name}: axisymmetric, {shape}: time / planar", costs, most=MOST_FOR_AN_AXIS
        )


def memory(method: str, most: int, options: Namespace) -> Iterator[Figure]:
    run = {method: ours(method, LARGE, Shape(threads=options.cores), options)}
    found = round(take_turns(run, 1)[method].bytes_per_cell)
    yield Figure(f"{LARGE.name}: {method}: bytes a cell", [found], most=most, digits=0)


PARTS: dict[str, Part] = {
    "python": lambda options: beside_the_program(options, options.cores),
    "memory": partial(memory, "exact", 35),
    "fast-memory": partial(memory, "fast", 35),
    "accurate-memory": partial(memory, "accurate", 36),
    "axisymmetric-memory": partial(memory, "axisymmetric", 36),
    "axisymmetric": axisymmetry,
}

if __name__ == "__main__":
    parser = parser_with(__doc__, "--cores", "--launcher", "--no-mpi", repeats=5)
    sys.exit(drive(parser, PARTS))
