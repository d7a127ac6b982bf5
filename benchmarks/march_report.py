#!/usr/bin/env python3
"""Counts the instructions in the GPU's marching loop, for sm_90. It needs no GPU.

Arithmetic limits that loop, so a change that keeps these counts should keep its speed. The bounds
are those of a loop that was timed on an H100 with CUDA 13.0, plus 5 %.
"""

import argparse
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from common import BenchmarkError, exit_code_of
from driver import Figure, judge

OBJECTS = {"exact": "kernels.o", "fast": "kernels.fast.o", "accurate": "kernels.accurate.o"}
# The bits of a variant, as in src/kernels/pass.h.
ALONG_Y, HEATS, AXISYMMETRIC = 1, 4, 64
FP64 = re.compile(r"\bD(ADD|MUL|FMA|SETP)\b")

# For two rows: all instructions, and those of FP64. The accurate loop was timed without its linear
# viscosity, which takes 27 of FP64 a row, and 22 more to choose among its results.
TIMED = {"exact": (1940, 1190), "accurate": (1750 + 2 * (27 + 22), 850 + 2 * 27)}
MARGIN, MOST_FOR_AN_AXIS, MOST_SPILLED_BYTES = 1.05, 1.2, 16


@dataclass
class Loop:
    variant: int
    instructions: int
    fp64: int
    spilled_bytes: int


def dump(path: Path, what: str) -> str:
    command = ["cuobjdump", "-arch", "sm_90", what, str(path)]
    try:
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    except FileNotFoundError as error:
        raise BenchmarkError("this needs CUDA's cuobjdump and nvdisasm on the PATH") from error
    if done.returncode != 0:
        raise BenchmarkError(done.stderr.strip())
    return done.stdout


def longest_loop(listing: str) -> list[str]:
    code = {int(at, 16): text for at, text in re.findall(r"/\*(\w{4,})\*/\s+([^;]*);", listing)}
    jumps = [(at, re.search(r"\bBRA\b.*0x(\w+)", text)) for at, text in code.items()]
    spans = [range(int(jump[1], 16), at + 1) for at, jump in jumps if jump]
    longest = max(spans, key=len)
    return [text for at, text in code.items() if at in longest]


def loops_in(path: Path) -> list[Loop]:
    stacks = dict(re.findall(r"Function (\S+):\s+REG:\d+ STACK:(\d+)", dump(path, "-res-usage")))
    loops = []
    for listing in dump(path, "-sass").split("Function : ")[1:]:
        name = listing.split()[0]
        if found := re.search(r"\dmarchILi(\d+)E", name):
            body = longest_loop(listing)
            fp64 = sum(bool(FP64.search(text)) for text in body)
            loops.append(Loop(int(found[1]), len(body), fp64, int(stacks[name])))
    if not loops:
        raise BenchmarkError(f"{path} has no marching kernel for sm_90")
    return loops


def figures_of(formulas: str, loop: Loop, planar: Loop) -> Iterator[Figure]:
    option = ""
    bounds: list[float | None] = [None, None]
    if loop.variant & AXISYMMETRIC:
        option, bounds[0] = " about an axis", int(MOST_FOR_AN_AXIS * planar.instructions)
    elif loop.variant & HEATS and formulas != "accurate":
        option = " with heat"
    elif formulas in TIMED:
        bounds = [int(MARGIN * count) for count in TIMED[formulas]]
    name = f"{formulas}{option}, {'xy'[loop.variant & ALONG_Y]} first"
    yield Figure(f"{name}: instructions", [loop.instructions], most=bounds[0], digits=0)
    yield Figure(f"{name}: of FP64", [loop.fp64], most=bounds[1], digits=0)
    yield Figure(f"{name}: spilled bytes", [loop.spilled_bytes], most=MOST_SPILLED_BYTES, digits=0)


def figures(folder: Path) -> Iterator[Figure]:
    for formulas, name in OBJECTS.items():
        loops = {loop.variant: loop for loop in loops_in(folder / name)}
        for variant, loop in sorted(loops.items()):
            yield from figures_of(formulas, loop, loops[variant & ~AXISYMMETRIC])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="of a build's CUDA objects")
    objects = parser.parse_args().folder
    sys.exit(exit_code_of(lambda: judge(figures(objects))))
