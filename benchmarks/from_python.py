#!/usr/bin/env python3
"""Times a step from Python beside the program's. Run `make clover_leaf python` first."""

import sys
from argparse import Namespace
from collections.abc import Iterator

from common import ROOT, command_of
from driver import Figure, drive, parser_with
from measuring import STOCK, Contender, Shape, ratios, take_turns

MOST_COST = 1.05

# It stands in for the program, with as much of a log as the timing reads. NumPy's BLAS threads spin
# for a moment after the import, which is no cost of a step, so it has none.
STEPPER = """
import os, sys, time
os.environ["OPENBLAS_NUM_THREADS"] = "1"
sys.path.insert(0, sys.argv[1])
from clover_leaf import Solver
solver = Solver(open("clover.in").read())
started = time.perf_counter()
while not solver.finished:
    getattr(solver, sys.argv[2])()
seconds, final = time.perf_counter() - started, solver.summary()
with open("clover.out", "w") as log:
    print("step:", final.step, *final[2:], file=log)
    print("Wall clock", seconds, file=log)
"""


def beside_the_program(options: Namespace, threads: int) -> Iterator[Figure]:
    program = (*command_of(options.binary), "--quiet", "--set=summary_frequency=0")
    stepper = (sys.executable, "-c", STEPPER, str(ROOT / "python"))
    # The second run of the program shows what the noise alone gives.
    commands = {"program": program, "The program again": program}
    commands |= {f"Solver.{method}()": (*stepper, method) for method in ["step", "run"]}
    runs = {name: Contender(line, STOCK, Shape(threads=threads)) for name, line in commands.items()}
    results = take_turns(runs, options.repeats)
    plain = results.pop("program")
    for name, samples in results.items():
        most = MOST_COST if "Solver" in name else None
        yield Figure(f"{name}: time / program", ratios(samples, plain), most=most, digits=3)


if __name__ == "__main__":
    parser = parser_with(__doc__, "--threads", repeats=11)
    sys.exit(drive(parser, {"step": lambda options: beside_the_program(options, options.threads)}))
