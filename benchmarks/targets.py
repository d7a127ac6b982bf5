#!/usr/bin/env python3
"""Checks the gains over a baseline, which is a build of commit 88f9ec7, and the memory."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from functools import partial

from common import ROOT, BenchmarkError, command_of
from driver import NO_SLOWER, Figure, Part, drive, parser_with
from from_python import beside_the_program
from measuring import (
    BUSY,
    LARGE,
    STOCK,
    Case,
    Contender,
    Samples,
    Shape,
    ratios,
    resized,
    shapes,
    take_turns,
    with_line,
)

# This deck names its scheme. A build from before there were two warns of that, and goes on.
WAVES = resized("128x128, periodic waves", ROOT / "decks/periodic_waves.in", 128, 2000)
SMALL = with_line(WAVES, "end_time=999")

# Our arguments, and a line for our deck alone. With --strict, a build that lacks it is refused.
METHODS = {
    "exact": ((), ""),
    "fast": (("--arithmetic=fast",), ""),
    "accurate": (("--strict",), "scheme=accurate"),
}


def ours(method: str, case: Case, shape: Shape, options: Namespace, *arguments: str) -> Contender:
    own, line = METHODS[method]
    command = (*command_of(options.binary), *own, *arguments)
    return Contender(command, with_line(case, line) if line else case, shape)


def in_turn(
    method: str, case: Case, shape: Shape, options: Namespace, *arguments: str
) -> tuple[Samples, Samples]:
    """The baseline's samples, and ours."""
    if not options.baseline:
        raise BenchmarkError("these figures need a --baseline")
    runs = {
        method: ours(method, case, shape, options, *arguments),
        "the baseline": Contender((*command_of(options.baseline), *arguments), case, shape),
    }
    after, before = take_turns(runs, options.repeats).values()
    return before, after


def speed(method: str, case: Case, schedule: str, *least: float) -> Part:
    """`least` is the gain on threads, and then that on ranks."""

    def figures(options: Namespace) -> Iterator[Figure]:
        for shape, bound in zip(shapes(options), least, strict=False):
            gains = ratios(*in_turn(method, case, shape, options, f"--schedule={schedule}"))
            yield Figure(
                f"{case.name}: {method} {schedule}, {shape}: speed / baseline", gains, bound
            )

    return figures


def dump(case: Case, name: str, options: Namespace) -> Iterator[Figure]:
    """All but the steps is timed, so the start-up counts against the gain."""
    before, after = in_turn("exact", case, Shape(threads=options.cores), options, "--dump=dump")
    gains = [a / b for a, b in zip(before.other_seconds, after.other_seconds, strict=True)]
    yield Figure(f"{case.name}: {name}: speed / baseline", gains, 4)


def memory(method: str, most: int, options: Namespace) -> Iterator[Figure]:
    run = {method: ours(method, LARGE, Shape(threads=options.cores), options)}
    found = round(take_turns(run, 1)[method].bytes_per_cell)
    yield Figure(f"{LARGE.name}: {method}: bytes a cell", [found], most=most, digits=0)


PARTS: dict[str, Part] = {
    "fused-stock": speed("exact", STOCK, "fused", NO_SLOWER, NO_SLOWER),
    "fused-busy": speed("exact", BUSY, "fused", NO_SLOWER, NO_SLOWER),
    "per-kernel-stock": speed("exact", STOCK, "per-kernel", NO_SLOWER, NO_SLOWER),
    "per-kernel-busy": speed("exact", BUSY, "per-kernel", NO_SLOWER, NO_SLOWER),
    "small": speed("exact", SMALL, "fused", 1.15, 1.25),
    "dump": partial(dump, BUSY, "--dump"),
    "dump-tracers": partial(
        dump, with_line(BUSY, "x_tracers=960 y_tracers=960"), "--dump with a tracer a cell"
    ),
    "python": lambda options: beside_the_program(options, options.cores),
    "memory": partial(memory, "exact", 35),
    "fast-stock": speed("fast", STOCK, "fused", 1.05, 1.05),
    "fast-busy": speed("fast", BUSY, "fused", 1.4, 1.4),
    "fast-memory": partial(memory, "fast", 35),
    "accurate-busy": speed("accurate", BUSY, "fused", 1.35, 1.35),
    "accurate-memory": partial(memory, "accurate", 36),
}

if __name__ == "__main__":
    parser = parser_with(__doc__, "--baseline", "--cores", "--launcher", "--no-mpi", repeats=3)
    sys.exit(drive(parser, PARTS))
