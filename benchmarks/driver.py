"""What every benchmark does: read its options, measure its parts, and judge their figures."""

import os
import statistics
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from common import ROOT, exit_code_of, print_table

# The least speed, over another build's, that noise can account for.
NO_SLOWER = 0.97

# Each benchmark takes those that it names.
SHARED_OPTIONS: dict[str, dict[str, Any]] = {
    "--baseline": {"metavar": "BINARY", "help": "an earlier build of ours"},
    "--peer": {"nargs": "+", "action": "extend", "default": [], "metavar": "BINARY"},
    "--cores": {"type": int, "default": len(os.sched_getaffinity(0))},
    "--threads": {"type": int, "default": len(os.sched_getaffinity(0))},
    "--launcher": {"default": "mpirun -n", "help": "the rank count is added to it"},
    "--no-mpi": {"action": "store_true", "help": "run on threads only"},
}


def with_spread(values: Sequence[float], digits: int) -> str:
    low, middle, high = min(values), statistics.median(values), max(values)
    return f"{middle:.{digits}f} ({low:.{digits}f} to {high:.{digits}f})"


@dataclass
class Figure:
    """A value from each round, and any bounds on their median."""

    name: str
    values: Sequence[float]
    least: float | None = None
    most: float | None = None
    digits: int = 2

    @property
    def target(self) -> str:
        bounds = {"at least": self.least, "at most": self.most}
        return ", ".join(f"{word} {bound:.4g}" for word, bound in bounds.items() if bound)

    @property
    def is_missed(self) -> bool:
        median = statistics.median(self.values)
        return not (self.least or median) <= median <= (self.most or median)


Part = Callable[[Namespace], Iterable[Figure]]


def parser_with(description: str | None, *shared: str, repeats: int) -> ArgumentParser:
    parser = ArgumentParser(description=description)
    parser.add_argument(
        "--binary", default=str(ROOT / "clover_leaf"), help="ours, with any options"
    )
    parser.add_argument("--repeats", type=int, default=repeats, help="rounds (%(default)s)")
    for name in shared:
        parser.add_argument(name, **SHARED_OPTIONS[name])
    return parser


def show(figures: Sequence[Figure]) -> None:
    rows = [[each.name, with_spread(each.values, each.digits), each.target] for each in figures]
    if rows:
        print_table(["Figure", "Median (least to most)", "Target"], rows)


def judge(measured: Iterable[Figure]) -> int:
    """Shows the figures, even if a later one cannot be had."""
    figures: list[Figure] = []
    try:
        figures.extend(measured)
    finally:
        show(figures)
    missed = [each for each in figures if each.is_missed]
    for each in missed:
        print(f"Target missed: {each.name}")
    return 1 if missed else 0


def drive(parser: ArgumentParser, parts: Mapping[str, Part], chooser: str = "--only") -> int:
    """The exit code is 1 for a missed target, and 2 for a run that cannot be believed."""
    parser.add_argument(chooser, dest="parts", nargs="+", choices=parts, default=list(parts))
    options = parser.parse_args()
    if options.repeats < 1:
        parser.error("--repeats must be 1 or more")
    return exit_code_of(
        lambda: judge(figure for name in options.parts for figure in parts[name](options))
    )
