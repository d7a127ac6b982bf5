#!/usr/bin/env python3
"""Reads a binary's machine code, and tells whether each kernel's loops are vectorised."""

import argparse
import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from common import ROOT, BenchmarkError, print_table
from machine_code import LANES, SCALAR, Code, disassemble, functions_in, loops_in

KERNELS = [
    "ideal_gas",
    "viscosity",
    "calc_dt",
    "pdv",
    "accelerate",
    "flux_calc",
    "advec_cell",
    "advec_mom",
    "reset_field",
    "field_summary",
]
LEAST_PACKED_SHARE = 0.9
# An exact sum is a chain of dependent additions, which only the tuned back end vectorises.
JUDGED = {"openmp": KERNELS, "loops": [name for name in KERNELS if name != "field_summary"]}


@dataclass
class Nest:
    """A function that holds one loop nest of a kernel, and the widths in its main loop."""

    backend: str
    kernel: str
    function: str
    widths: Counter[str]


def packed_share(widths: Counter[str]) -> float:
    return 1 - widths[SCALAR] / widths.total() if widths else 0.0


def packed_values(widths: Counter[str]) -> int:
    return sum(LANES[width] * count for width, count in widths.items() if width != SCALAR)


def main_loop(code: Code) -> Counter[str]:
    """The widths in the loop that does most of a row. A copy is judged by its stores.

    A vectorised loop comes with remainder loops, narrower or scalar, which compute fewer values in
    an iteration. A scalar inner loop that computes more is no remainder.
    """
    loops = loops_in(code)
    computes = any(loop.arithmetic for loop in loops)
    counts = [(loop.arithmetic if computes else loop.stores, loop.is_innermost) for loop in loops]
    none = Counter[str]()
    packed = max((widths for widths, _ in counts), key=packed_values, default=none)
    scalar = max((w for w, is_inner in counts if is_inner), key=lambda w: w[SCALAR], default=none)
    return packed if packed_values(packed) > scalar[SCALAR] else scalar


def nests_in(disassembly: str) -> Iterator[Nest]:
    parent = ""
    for name, code in functions_in(disassembly):
        # OpenMP's regions are NAME._omp_fn.N, NAME.omp_outlined and the like. Up to version 16
        # Clang leaves NAME out, but puts them after the function that starts them.
        is_region = re.search("omp_fn|outlined|DIR.OMP|extracted", name)
        if is_region or any("fork_call" in text for _, text in code):
            parent = name.split(".")[0] or parent
        if name.endswith(".cold") or "reduction" in name:
            continue
        kernel = re.sub("^(fast|accurate)_", "", parent)
        if kernel in JUDGED["loops"] and is_region:
            yield Nest("loops", kernel, f"{parent}{name.removeprefix(parent)}", main_loop(code))
        for kernel in KERNELS:
            if re.match(f"{kernel}_(.*_)?row", name):
                yield Nest("openmp", kernel, name, main_loop(code))


def widths_of(nests: list[Nest], backend: str, kernel: str) -> list[Counter[str]]:
    return [nest.widths for nest in nests if (nest.backend, nest.kernel) == (backend, kernel)]


def faults(nests: list[Nest], backend: str) -> list[str]:
    missing = [
        f"{backend}: no loop of {kernel} was found; the binary needs its symbols, and OpenMP"
        for kernel in JUDGED[backend]
        if not any(widths_of(nests, backend, kernel))
    ]
    # A loop with neither arithmetic nor stores has become a call of memcpy.
    return missing + [
        f"{backend}: {nest.function} is not vectorised"
        for nest in nests
        if nest.backend == backend
        and nest.widths
        and packed_share(nest.widths) < LEAST_PACKED_SHARE
    ]


def table_row(nests: list[Nest], backend: str, kernel: str) -> list[str]:
    loops = widths_of(nests, backend, kernel)
    widths = sum(loops, Counter[str]())
    least = min((packed_share(each) for each in loops if each), default=0)
    shares = [f"{100 * least:.0f}", widths.most_common(1)[0][0]] if widths else ["", ""]
    return [backend, kernel, str(len(loops)), str(widths.total()), *shares]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", nargs="?", type=Path, default=ROOT / "clover_leaf")
    parser.add_argument("--backend", choices=list(JUDGED), help="only this one")
    options = parser.parse_args()
    try:
        nests = list(nests_in(disassemble(options.binary)))
    except (BenchmarkError, OSError) as error:
        print(f"vector_report.py: {error}", file=sys.stderr)
        return 2
    backends = [options.backend] if options.backend else list(JUDGED)
    print_table(
        ["Back end", "Kernel", "Loops", "Instructions", "Least packed %", "Usual width"],
        [table_row(nests, backend, kernel) for backend in backends for kernel in JUDGED[backend]],
    )
    found = [fault for backend in backends for fault in faults(nests, backend)]
    for fault in found:
        print(f"vector_report.py: {fault}", file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
