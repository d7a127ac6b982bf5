"""The runs that a study is made of: their commands, and where their reports are kept."""

import hashlib
import json
import math
import os
import re
import socket
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from clover_leaf.reporting.common import BenchmarkError, output_of
from clover_leaf.reporting.outputs import write_whole
from clover_leaf.reporting.reports import Json, without_node_number
from clover_leaf.scaling.launch import can_pin, cores_here, launch_words

# Variables that change a run's speed.
TUNING = re.compile(
    r"(?!OMP_NUM_THREADS$)(OMP|GOMP|KMP|MPICH|MPIR_CVAR|OMPI_MCA|I_MPI|UCX|FI|KOKKOS_TOOLS)_\w+"
    r"|LD_PRELOAD|LD_LIBRARY_PATH",
    re.ASCII,
)
PLAN, DRAFTS = "plan.txt", "unfinished"


class Point(NamedTuple):
    ranks: int
    threads: int

    @property
    def cores(self) -> int:
        return self.ranks * self.threads

    @property
    def name(self) -> str:
        return f"{self.ranks}x{self.threads}"


def squarest_grid(copies: int) -> str:
    along_x = max(k for k in range(1, math.isqrt(copies) + 1) if copies % k == 0)
    return f"{along_x}x{copies // along_x}"


def tuning_variables() -> dict[str, str]:
    return {name: value for name, value in sorted(os.environ.items()) if TUNING.fullmatch(name)}


@dataclass(frozen=True)
class Plan:
    binary: tuple[str, ...]
    deck: str
    solver_options: list[str]
    launcher: str | None
    points: list[Point]
    repeats: int
    weak: bool
    cores_per_node: int | None  # for batch jobs

    def cores_per_copy(self) -> int:
        """A weak study has a copy of the deck for each this many cores."""
        return math.gcd(*(point.cores for point in self.points))

    def pins(self, point: Point) -> bool:
        return can_pin(self.launcher, *point)

    def solver(self) -> list[str]:
        return [*self.binary, self.deck, *self.solver_options]

    def launched(self, point: Point) -> list[str]:
        return [*launch_words(self.launcher, *point, self.pins(point)), *self.solver()]

    @cached_property
    def is_axisymmetric(self) -> bool:
        """If the solver cannot say, the runs or the check of them will give the cause."""
        try:
            given = json.loads(output_of([*self.solver(), "--settings"]))
        except (BenchmarkError, ValueError):
            return False
        return bool(given["settings"].get("axisymmetric"))

    def growth(self, point: Point) -> list[str]:
        if not self.weak:
            return []
        copies = point.cores // self.cores_per_copy()
        grid = f"{copies}x1" if self.is_axisymmetric else squarest_grid(copies)
        return [f"--replicate={grid}"]

    def timed_command(self, point: Point) -> list[str]:
        """Lacks only --out and --json."""
        return [*self.launched(point), *self.growth(point), "--profile", "--quiet"]

    def checksums(self) -> dict[str, str]:
        """Of the files that a run reads."""
        words = [part for word in self.solver() for part in re.split("(?<=^--restart)=", word)]
        restarts = [words[k + 1] for k in range(len(words) - 1) if words[k] == "--restart"]
        programs = [word for word in self.binary if os.path.isfile(word)]
        return {path: checksum_of(path) for path in [*programs, self.deck, *restarts]}

    def identity(self) -> Json:
        """All that two runs at one point must share, to count as repeats."""
        return {
            "command": self.solver(),
            "sha256": self.checksums(),
            "launcher": self.launcher,
            "cores_per_copy": self.cores_per_copy() if self.weak else None,
            "cores_per_node": self.cores_per_node or (None if self.launcher else cores_here()),
            "host": without_node_number(socket.gethostname()),
            "environment": tuning_variables(),
        }


def checksum_of(path: str) -> str:
    checksum = hashlib.sha256()
    with open(path, "rb") as file:
        while block := file.read(1 << 20):
            checksum.update(block)
    return checksum.hexdigest()


class RunFolder:
    """Named by a plan's identity, so that no other study's runs can be taken for its own."""

    def __init__(self, out: Path, plan: Plan) -> None:
        self.plan = plan
        self.identity = plan.identity()
        text = json.dumps(self.identity, indent=1) + "\n"
        name = f"runs-{hashlib.sha256(text.encode()).hexdigest()[:12]}"
        self.path = Path(os.path.realpath(out), name)
        self.drafts = self.path / DRAFTS
        self.drafts.mkdir(parents=True, exist_ok=True)
        write_whole(self.path, {PLAN: text.encode()})
        link = out / "runs"
        if link.is_symlink() and os.readlink(link).startswith("runs-"):
            link.unlink()
        is_taken = os.path.lexists(link)
        if not is_taken:
            link.symlink_to(self.path.name)
        self.short_path = out / self.path.name if is_taken else link

    def report(self, point: Point, repeat: int) -> Path:
        return self.path / f"{point.name}-{repeat + 1}.json"

    def reports(self, point: Point) -> list[Path]:
        return [self.report(point, repeat) for repeat in range(self.plan.repeats)]

    def peaks(self, point: Point) -> Path:
        return self.path / f"peaks-{point.name}.json"

    def forget_runs(self) -> None:
        for path in self.path.glob("*.json"):
            path.unlink()


def point_filed_as(path: Path) -> Point | None:
    """For a report in a study's folder, or among its drafts."""
    folder = path.parent.parent if path.parent.name == DRAFTS else path.parent
    name = re.match(r"(\d+)x(\d+)-", path.name)
    return Point(int(name[1]), int(name[2])) if name and (folder / PLAN).is_file() else None
