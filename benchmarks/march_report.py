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
ALONG_Y, HEATS = 1, 4
FP64 = re.compile(r"\bD(ADD|MUL|FMA|SETP)\b")

# For two rows: all instructions, and those of FP64.
TIMED = {"exact": (1940, 1190), "accurate": (1750, 850)}
MARGIN, MOST_SPILLED_BYTES = 1.05, 16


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
    return sorted(loops, key=lambda loop: loop.variant)


def figures_of(formulas: str, loop: Loop) -> Iterator[Figure]:
    has_option = formulas != "accurate" and loop.variant & HEATS
    name = f"{formulas}{' with heat' if has_option else ''}, {'xy'[loop.variant & ALONG_Y]} first"
    timed = None if has_option else TIMED.get(formulas)
    most = [round(MARGIN * count) for count in timed] if timed else [None, None]
    yield Figure(f"{name}: instructions", [loop.instructions], most=most[0], digits=0)
    yield Figure(f"{name}: of FP64", [loop.fp64], most=most[1], digits=0)
    yield Figure(f"{name}: spilled bytes", [loop.spilled_bytes], most=MOST_SPILLED_BYTES, digits=0)


def figures(folder: Path) -> Iterator[Figure]:
    for formulas, name in OBJECTS.items():
        for loop in loops_in(folder / name):
            yield from figures_of(formulas, loop)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="of a build's CUDA objects")
    objects = parser.parse_args().folder
    sys.exit(exit_code_of(lambda: judge(figures(objects))))
