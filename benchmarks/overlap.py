#!/usr/bin/env python3
"""Times two ranks when every message takes a third of a step to arrive, beside no delay."""

import subprocess
import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from common import ROOT, command_of
from driver import Figure, drive, parser_with
from measuring import BUSY, Contender, Shape, ratios, take_turns

MOST_SLOWDOWN = {"auto": 1.10, "false": None}


def slowdown(mode: str, options: Namespace) -> Iterator[Figure]:
    solver = (*command_of(options.binary), "--quiet", f"--overlap={mode}")
    with tempfile.TemporaryDirectory() as folder:
        shim, source = Path(folder, "slow_network.so"), ROOT / "benchmarks/slow_network.c"
        subprocess.run([options.mpicc, "-shared", "-fPIC", "-o", shim, source], check=True)

        def delayed_by(seconds: float) -> Contender:
            wrapper = ("env", f"LD_PRELOAD={shim}", f"CLOVER_DELAY_SECONDS={seconds}")
            return Contender((*wrapper, *solver), BUSY, Shape(2, 1, options.launcher))

        prompt = {"prompt": delayed_by(0)}
        step = 1e-9 * BUSY.cells * take_turns(prompt, 1)["prompt"].median
        results = take_turns(prompt | {"delayed": delayed_by(step / 3)}, options.repeats)
    costs = ratios(results["delayed"], results["prompt"])
    yield Figure(
        f"--overlap={mode}: time with the delay / without", costs, most=MOST_SLOWDOWN[mode]
    )


if __name__ == "__main__":
    parser = parser_with(__doc__, "--launcher", repeats=5)
    parser.add_argument("--mpicc", default="mpicc", help="of the MPI that it was built with")
    sys.exit(drive(parser, {mode: partial(slowdown, mode) for mode in MOST_SLOWDOWN}))
