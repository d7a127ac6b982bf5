#!/usr/bin/env python3
"""Times a step from Python beside the program's; and, if asked, a shock tube beside Pyro2's."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile

from common import ROOT, BenchmarkError, command_of, print_table
from measuring import STOCK_DECK, Contender, ratios, resized, take_turns, with_spread

CASE = resized("960x960", STOCK_DECK, 960, 87)
MOST_COST = 1.03

# It stands in for the program, with as much of a log as the timing reads.
STEPPER = """
import sys, time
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

# Each takes Sod's tube on a square mesh to time 0.2, and prints its seconds and its steps. The
# first step is left out, for Pyro2 compiles its kernels then.
OUR_TUBE = """
import sys, time
sys.path.insert(0, sys.argv[2])
from clover_leaf import Solver
solver = Solver(f'''*clover
state 1 density=0.125 pressure=0.1
state 2 density=1 pressure=1 geometry=rectangle xmin=0 xmax=0.5 ymin=0 ymax=1
x_cells={sys.argv[1]} y_cells={sys.argv[1]} xmax=1 ymax=1 initial_timestep=1e-4''')
solver.step()
started = time.perf_counter()
solver.advance_to(0.2)
print(time.perf_counter() - started, solver.steps - 1)
"""
PYROS_TUBE = """
import sys, time
from pyro import Pyro
pyro, cells = Pyro("compressible"), int(sys.argv[1])
mesh = {"mesh.nx": cells, "mesh.ny": cells, "mesh.ymax": 1.0, "driver.max_steps": 10**6}
pyro.initialize_problem("sod", inputs_file="inputs.sod.x", inputs_dict=mesh)
pyro.single_step()
started = time.perf_counter()
while not pyro.sim.finished():
    pyro.single_step()
print(time.perf_counter() - started, pyro.sim.n - 1)
"""


def beside_the_program(options: argparse.Namespace) -> bool:
    program = (*command_of(options.binary), "--quiet", "--set=summary_frequency=0")
    stepper = (sys.executable, "-c", STEPPER, str(ROOT / "python"))
    # The second run of the program shows what the noise alone gives.
    commands = {"program": program, "program again": program}
    commands |= {f"Solver.{method}()": (*stepper, method) for method in ["step", "run"]}
    contenders = [Contender(name, line, threads=options.threads) for name, line in commands.items()]
    results = take_turns(contenders, CASE, options.repeats)
    costs = {each.name: ratios(results[each], results[contenders[0]]) for each in contenders[1:]}
    print_table(
        [CASE.name, "Time / program"],
        [[name, with_spread(cost, 3)] for name, cost in costs.items()],
    )
    is_met = all(statistics.median(costs[name]) <= MOST_COST for name in costs if "Solver" in name)
    if not is_met:
        print(f"Target missed: a step from Python takes over {MOST_COST} times as long")
    return is_met


def time_tube(*command: str) -> tuple[float, float]:
    """On one thread, which is all that Pyro2 uses."""
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"OMP_NUM_THREADS": "1"}
        printed = subprocess.check_output(command, cwd=folder, env=environment, text=True)
    seconds, steps = map(float, printed.split()[-2:])
    return seconds, seconds / steps


def beside_pyro(options: argparse.Namespace) -> None:
    cells = str(options.cells)
    rounds = [
        (
            time_tube(os.path.abspath(options.pyro), "-c", PYROS_TUBE, cells),
            time_tube(sys.executable, "-c", OUR_TUBE, cells, str(ROOT / "python")),
        )
        for _ in range(3)
    ]
    print_table(
        [f"Sod's tube, {cells}x{cells}", "Pyro2's time / ours"],
        [
            [name, with_spread([theirs[k] / ours[k] for theirs, ours in rounds], 0)]
            for k, name in enumerate(["to time 0.2", "a step"])
        ],
    )


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Run `make clover_leaf python` first."
    )
    parser.add_argument("--binary", default=str(ROOT / "clover_leaf"))
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--repeats", type=int, default=21)
    parser.add_argument(
        "--pyro", metavar="PYTHON", help="an interpreter that has pyro-hydro and scipy"
    )
    parser.add_argument("--cells", type=int, default=256, help="on each side of that tube")
    options = parser.parse_args()
    try:
        is_met = beside_the_program(options)
        if options.pyro:
            beside_pyro(options)
    except (BenchmarkError, OSError, subprocess.CalledProcessError) as error:
        print(f"from_python.py: {error}", file=sys.stderr)
        return 2
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
