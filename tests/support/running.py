"""Runs a build of clover_leaf, and reads what it left."""

import json
import os
import re
import shlex
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from .shims import yielding

ROOT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ.get("CLOVER_BINARY", ROOT / "clover_leaf")).resolve()
MPIRUN = shlex.split(os.environ.get("MPIRUN", "mpirun"))
SCHEDULES = ["fused", "per-kernel"]
# Users copy other decks over the clover.in at the top, so no test reads that.
STOCK_DECK = ROOT / "decks" / "test_problem_2.in"

# Open MPI unloads the plug-ins that leak, so only a whole stack shows whose a leak is.
LEAK_OPTIONS = f"suppressions={ROOT / 'tests/support/leaks.supp'}:print_suppressions=0"
if "open-mpi" in subprocess.getoutput(f"{MPIRUN[0]} --version"):
    LEAK_OPTIONS += ":fast_unwind_on_malloc=0"

# Runs are oversubscribed and may be root's, which Open MPI must be told to allow.
ENVIRONMENT = {
    "OMP_WAIT_POLICY": "passive",
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
    "PRTE_MCA_rmaps_default_mapping_policy": ":oversubscribe",
    # hwloc's plug-ins leak where no suppression can name them, and slow MPI's start.
    "HWLOC_PLUGINS_PATH": "/dev/null",
    # Reading the PCI bus takes two fifths of a short run.
    "HWLOC_COMPONENTS": "-linux:pci",
    "LSAN_OPTIONS": LEAK_OPTIONS,
}


def variant(name):
    """One of the builds for the tests. `make test` makes only `sanitized` and `emulated`."""
    return ROOT / "build" / ("emulated" if name == "emulated" else f"test/{name}") / "clover_leaf"


# Builds with other vectors and flags than the main one.
OTHER_FLAGS = ["gcc-generic", "portable", "hostile-flags"]

# Every back end and schedule that runs without a GPU: a build, and its arguments.
WAYS = {
    "fused": (BINARY, []),
    "per-kernel": (BINARY, ["--schedule=per-kernel"]),
    "loops": (BINARY, ["--backend=loops"]),
    "omp-target": (variant("offload"), ["--backend=omp-target"]),
    "cuda per-kernel": (variant("emulated"), ["--backend=cuda", "--schedule=per-kernel"]),
    "cuda fused": (variant("emulated"), ["--backend=cuda"]),
}


@dataclass
class Run:
    code: int
    stdout: str
    stderr: str
    log: str | None
    report: dict | None

    @property
    def digest(self):
        assert self.code == 0, self.stderr
        return self.report["digest"]

    @property
    def step_lines(self):
        return re.findall(r"^ Step +\d+ time .*", self.log, re.MULTILINE)

    @property
    def results(self):
        """All that must not depend on the ranks, threads, schedule, back end or build."""
        assert self.code in (0, 3), self.stderr
        keys = ["exit_code", "error", "digest", "tracers", "final", "summaries", "warnings"]
        return {key: self.report[key] for key in keys} | {"steps": self.step_lines}


def command(*arguments, ranks=1, binary=BINARY, prefix=()):
    launcher = [*MPIRUN, "-n", str(ranks)] if ranks > 1 else []
    return [*launcher, *map(str, prefix), str(binary), *map(str, arguments)]


def environment(threads=1, **extra):
    merged = os.environ | ENVIRONMENT | {"OMP_NUM_THREADS": threads} | extra
    return {name: str(value) for name, value in merged.items() if value is not None}


def refuse_constant(name):
    raise ValueError(f"{name} is not JSON")


def collect(folder, code, stdout, stderr):
    log, report = (Path(folder) / name for name in ("clover.out", "report.json"))
    text = report.read_text(encoding="utf-8") if report.is_file() else ""
    return Run(
        code,
        stdout,
        stderr,
        log.read_text(errors="replace") if log.is_file() else None,
        json.loads(text, parse_constant=refuse_constant) if text else None,
    )


def run(*arguments, deck=None, folder=None, threads=1, env=None, timeout=120, **launch):
    """Runs in `folder`, or in an empty one. `deck` is the text or bytes of its clover.in."""
    env = (yielding() if launch.get("ranks", 1) > 1 else {}) | (env or {})
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(folder or scratch)
        if deck is not None:
            (folder / "clover.in").write_bytes(deck.encode() if isinstance(deck, str) else deck)
        done = subprocess.run(
            command("--json", "report.json", *arguments, **launch),
            cwd=folder,
            env=environment(threads, **env),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            timeout=timeout,
            check=False,
        )
        return collect(folder, done.returncode, done.stdout, done.stderr)


def output_of(program, *arguments, ranks=1, folder=None, threads=2, **env):
    """What a caller of the library prints. It must succeed, with nothing on standard error."""
    done = subprocess.run(
        command(*arguments, ranks=ranks, binary=program),
        cwd=folder,
        env=environment(threads, **env),
        capture_output=True,
        text=True,
        timeout=60,
        check=False,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def settings(**values):
    """Arguments that override the deck."""
    return [f"--set={name}={value}" for name, value in values.items()]
