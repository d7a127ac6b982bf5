"""Checks a build's GPU back ends on a real GPU. `make gpu-check` calls this, then times them."""

import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import product
from pathlib import Path

from support import accurate, answers
from support.fields import run_for_fields
from support.known import EVERY_ANSWER, Known
from support.marching import KINDS, marching_problem
from support.random_decks import random_problem, random_traced_problem
from support.running import MPIRUN, SCHEDULES, run, settings

SANITIZER_TOOLS = ["memcheck", "racecheck", "initcheck", "synccheck"]
SANITIZED = [answers.deck_of("overlap"), *settings(x_cells=150, y_cells=50, end_step=3)]
# The rows that make a mesh of three strips large enough to march, on 300 multiprocessors.
MARCHING_ROWS = 1001
# Long enough for tracers to be sorted, and for so many to flow out that their columns shrink.
SANITIZED_TRACERS = [
    answers.deck_of("tracers_outflow"),
    *settings(x_tracers=70, y_tracers=50, end_step=66),
]
ON_RANKS = [
    (Known("exact", "walls"), 4),
    (Known("exact", "wide"), 2),
    (Known("exact", "tall"), 3),
    (Known("fast", "all_options"), 4),
    (Known("accurate", "far_field"), 4),
]
# Each back end's key in the report's build, and its schedules.
BACKENDS = {
    "cuda": ("cuda", SCHEDULES),
    "hip": ("hip", SCHEDULES),
    "omp-target": ("offload", ["per-kernel"]),
}

# A check takes the options that choose the back end and the schedule.
Check = Callable[[list[str]], None]


def known_answer(case: Known, gpu: list[str], ranks: int = 1) -> None:
    case.check(*gpu, ranks=ranks)


def known_tracers(name: str, gpu: list[str], ranks: int = 1) -> None:
    """Across a restart, which takes them off the device and back."""
    with tempfile.TemporaryDirectory() as folder:
        arguments, options = [answers.deck_of(name), *gpu], {"ranks": ranks, "folder": folder}
        start = run(*arguments, "--checkpoint=c.h5", *settings(end_step=70), **options)
        resumes = [] if "HDF5" in start.stderr else ["--restart=c.h5"]
        result = run(*arguments, *resumes, "--dump=.", **options)
        answers.assert_known_tracers(name, result, Path(folder))


def same_as_cpu(deck: str, gpu: list[str], code: int | None = None) -> None:
    expected = run(deck=deck)
    assert code in (None, expected.code), f"the CPU's exit code is {expected.code}"
    assert run(*gpu, deck=deck).results == expected.results, "differs from the CPU"


def marches(kind: str, seed: int, gpu: list[str], ranks: int = 1, tool: str = "") -> None:
    deck, arguments = marching_problem(kind, seed, MARCHING_ROWS * ranks, steps=2 if tool else 12)
    prefix = sanitizer(tool) if tool else []
    result = run(*arguments, *gpu, "--profile", deck=deck, ranks=ranks, prefix=prefix, timeout=600)
    assert result.code == 0, result.stdout[-2000:]
    assert result.results == run(*arguments, deck=deck).results, "differs from the CPU"
    kernels = [region["name"] for region in result.report["profile"]]
    assert "march" in kernels or "--schedule=fused" not in gpu, "the mesh did not march"


def sanitizer(tool: str) -> list[object]:
    return ["compute-sanitizer", "--tool", tool, "--error-exitcode", 99]


def under_sanitizer(tool: str, arguments: list[object], gpu: list[str]) -> None:
    result = run(*arguments, *gpu, prefix=sanitizer(tool))
    assert result.code == 0, result.stdout[-2000:]
    assert result.results == run(*arguments).results, "differs from the CPU"


def same_fields_as_cpu(gpu: list[str]) -> None:
    deck = answers.deck_of("overlap")
    fields = run_for_fields(deck, *gpu, "--profile", "--trace=t.json")[1]
    assert fields == run_for_fields(deck)[1], "differs from the CPU"


def optional_checks(backend: str, has_mpi: bool) -> Iterator[tuple[str, Check]]:
    if backend == "cuda" and shutil.which("compute-sanitizer"):
        for tool in SANITIZER_TOOLS:
            yield f"compute-sanitizer {tool}", partial(under_sanitizer, tool, SANITIZED)
            yield f"tracers under {tool}", partial(under_sanitizer, tool, SANITIZED_TRACERS)
            yield f"a march under {tool}", partial(marches, "accurate", 57, tool=tool)
    elif backend == "cuda":
        print("skipped: compute-sanitizer is not on the PATH")
    if has_mpi and shutil.which(MPIRUN[0]):
        for case, ranks in ON_RANKS:
            yield f"{case} on {ranks} ranks", partial(known_answer, case, ranks=ranks)
        for kind, seed in zip(KINDS, [3, 19, 91, 75, 62], strict=True):
            yield f"a march on 4 ranks, {kind}", partial(marches, kind, seed, ranks=4)
        for name in answers.TRACED:
            yield f"{name} on 4 ranks", partial(known_tracers, name, ranks=4)
    else:
        print("skipped: runs on several ranks, which need MPI")


def checks(backend: str, has_mpi: bool) -> Iterator[tuple[str, Check]]:
    yield from ((str(case), partial(known_answer, case)) for case in EVERY_ANSWER)
    for seed in range(0, 100, 7):
        deck = accurate.random_problem(seed).deck
        yield f"random accurate deck {seed}", partial(same_as_cpu, deck)
    for kind, seed in product(KINDS, [0, 19, 48, 57, 93]):
        yield f"a march, {kind}, seed {seed}", partial(marches, kind, seed)
    for seed in range(0, 40, 2):
        yield f"random deck {seed}", partial(same_as_cpu, random_problem(seed).deck)
    yield from ((name, partial(known_tracers, name)) for name in answers.TRACED)
    for seed in range(9, 19):
        yield f"random tracers {seed}", partial(same_as_cpu, random_traced_problem(seed).deck)
    # The slots are shared out with atomic additions, which only a crowd puts to the test.
    crowd = answers.deck_of("tracers_outflow").read_text()
    crowd = crowd.replace("x_tracers=11 y_tracers=8", "x_tracers=1100 y_tracers=800")
    yield "a crowd of tracers", partial(same_as_cpu, crowd)
    breaks_down = answers.FOLDER.parent / "deck-cases" / "breaks_down.in"
    yield "breakdown", partial(same_as_cpu, breaks_down.read_text(), code=3)
    yield "profiled, traced and dumped", same_fields_as_cpu
    yield from optional_checks(backend, has_mpi)


def passes(name: str, check: Check, backend: str, schedule: str) -> bool:
    try:
        check([f"--backend={backend}", f"--schedule={schedule}"])
    except AssertionError as error:
        print(f"FAILED: {name}, {backend} {schedule}: {error}")
        return False
    print(f"passed: {name}, {backend} {schedule}")
    return True


def check_backend(backend: str, has_mpi: bool) -> list[bool]:
    first = run(f"--backend={backend}")
    if first.code != 0:
        print(f"FAILED: {backend}: {first.stderr.strip()}")
        return [False]
    print(f"Checking {backend} on {first.report['run']['machine']['device']}")
    _, schedules = BACKENDS[backend]
    jobs = [(*check, backend, name) for check in checks(backend, has_mpi) for name in schedules]
    # Most of a small run is the driver's start-up, so a few at a time.
    with ThreadPoolExecutor(4) as pool:
        return list(pool.map(lambda job: passes(*job), jobs))


def main() -> int:
    sys.stdout.reconfigure(line_buffering=True)
    on_cpu = run()
    if on_cpu.code != 0:
        sys.exit(on_cpu.stderr.strip())
    build = on_cpu.report["run"]["build"]
    backends = [name for name, (key, _) in BACKENDS.items() if build[key]]
    if not backends:
        sys.exit("This build has no GPU back end; `make info` says why")
    outcomes = [ok for name in backends for ok in check_backend(name, build["mpi"] is not None)]
    print(f"{sum(outcomes)} passed, {outcomes.count(False)} failed")
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
