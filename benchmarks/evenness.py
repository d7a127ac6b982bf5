#!/usr/bin/env python3
"""Checks that the fused step's speed holds over cores and mesh sizes, and that set-up is short."""

import sys
from argparse import Namespace
from collections.abc import Iterator

from common import command_of
from driver import Figure, drive, parser_with
from measuring import (
    BUSY,
    LARGE,
    STOCK,
    STOCK_DECK,
    Contender,
    Shape,
    ratios,
    resized,
    shapes,
    take_turns,
)

# Powers of two try the cache sets, and a prime the ends of rows.
SIZES = [960, 1024, 1999, 3840, 4096, 7680]
TALL = resized("4x100000", STOCK_DECK, 4, 40, 100000)
WIDE = resized("100000x4", STOCK_DECK, 100000, 40, 4)
LEAST_EFFICIENCY, MOST_COST_RATIO, MOST_SETUP_STEPS, MOST_TALL_RATIO = 0.95, 1.15, 3, 3


def over_cores(options: Namespace) -> Iterator[Figure]:
    solver, cores = (*command_of(options.binary), "--quiet"), options.cores
    for case in [STOCK, BUSY, LARGE]:
        shared = {str(shape): Contender(solver, case, shape) for shape in shapes(options)}
        # Separate runs share nothing, so any loss is the machine's.
        copies = {"alone": 1, "separate": cores}
        runs = {name: Contender(solver, case, Shape(), count) for name, count in copies.items()}
        results = take_turns(runs | shared, options.repeats)
        for name in shared:
            values = [ratio / cores for ratio in ratios(results["separate"], results[name])]
            yield Figure(f"{name} against separate runs, {case.name}", values, LEAST_EFFICIENCY)
        control = ratios(results["alone"], results["separate"])
        yield Figure(f"Efficiency of {cores} separate runs, {case.name}", control)


def over_sizes(options: Namespace) -> Iterator[Figure]:
    solver = (*command_of(options.binary), "--quiet", "--json=run.json")
    cases = [resized(f"{size}x{size}", STOCK_DECK, size, 10) for size in SIZES]
    runs = {case.name: Contender(solver, case, Shape(threads=options.cores)) for case in cases}
    results = take_turns(runs, options.repeats)
    first, *others = results
    for name in others:
        costs = ratios(results[name], results[first])
        bounds = 1 / MOST_COST_RATIO, MOST_COST_RATIO
        yield Figure(f"Cost of a cell at {name}, over that at {first}", costs, *bounds)
    setup = results[LARGE.name].setup_steps
    yield Figure(f"Set-up at {LARGE.name}, in steps", setup, most=MOST_SETUP_STEPS)


def over_shapes(options: Namespace) -> Iterator[Figure]:
    solver, shape = (*command_of(options.binary), "--quiet"), Shape(threads=options.cores)
    runs = {case.name: Contender(solver, case, shape) for case in [TALL, WIDE]}
    costs = ratios(*take_turns(runs, options.repeats).values())
    yield Figure(f"Time of {TALL.name}, over that of {WIDE.name}", costs, most=MOST_TALL_RATIO)


if __name__ == "__main__":
    parser = parser_with(__doc__, "--cores", "--launcher", "--no-mpi", repeats=5)
    sys.exit(drive(parser, {"cores": over_cores, "sizes": over_sizes, "shapes": over_shapes}))
