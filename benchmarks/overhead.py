#!/usr/bin/env python3
"""Measures what --profile and --trace cost, and checks that against their targets."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from functools import partial

from common import command_of
from driver import Figure, drive, parser_with
from measuring import STOCK_DECK, Contender, Shape, ratios, resized, take_turns

CASE = resized("960x960", STOCK_DECK, 960, 45)
MOST_COST = {"--profile": 1.03, "--trace=trace.json": 1.05}


def costs(schedule: str, options: Namespace) -> Iterator[Figure]:
    solver = (*command_of(options.binary), "--quiet", f"--schedule={schedule}")
    shape = Shape(threads=options.threads)
    # The second plain run shows what the noise alone gives.
    extras = {"plain": (), "plain again": ()} | {flag: (flag,) for flag in MOST_COST}
    runs = {name: Contender(solver + extra, CASE, shape) for name, extra in extras.items()}
    results = take_turns(runs, options.repeats)
    plain = results.pop("plain")
    for name, samples in results.items():
        label = f"{schedule}, {name}: time / plain"
        yield Figure(label, ratios(samples, plain), most=MOST_COST.get(name), digits=3)


if __name__ == "__main__":
    parts = {schedule: partial(costs, schedule) for schedule in ["fused", "per-kernel"]}
    sys.exit(drive(parser_with(__doc__, "--threads", repeats=21), parts))
