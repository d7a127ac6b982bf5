"""Makes the runs of a study that it does not have yet."""

import os
import sys
from pathlib import Path

from clover_leaf.reporting.common import BenchmarkError, output_of, printable
from clover_leaf.reporting.loading import document_in, is_peaks
from clover_leaf.reporting.reports import Json, failure_of, wrong_shape
from clover_leaf.reporting.starvation import is_starved
from clover_leaf.scaling.launch import thread_settings
from clover_leaf.scaling.plan import Plan, Point, RunFolder, point_filed_as

WANTED = "the report of a run with --profile, or the output of --peaks"


def load_for_study(path: str | Path) -> Json:
    document = document_in(Path(path).read_bytes(), path, WANTED)
    if is_peaks(document):
        return document
    if failure := failure_of(document):
        raise BenchmarkError(f"the run of {path} {failure}")
    if (point := point_filed_as(Path(path))) and (departure := wrong_shape(document, *point)):
        raise BenchmarkError(f"the run of {path} {departure}")
    if not document.get("profile"):
        raise BenchmarkError(f"{path} is not {WANTED}: it has no profile")
    return document


def is_finished(path: Path) -> bool:
    try:
        document = load_for_study(path)
    except (BenchmarkError, FileNotFoundError):
        return False
    return is_peaks(document) or not is_starved(document)


def run_at(plan: Plan, point: Point, command: list[str]) -> str:
    # Otherwise srun may count a core's two hardware threads as two of a rank's cores.
    whole_cores = {} if "SLURM_HINT" in os.environ else {"SLURM_THREADS_PER_CORE": "1"}
    settings = thread_settings(point.threads, plan.pins(point))
    return output_of(command, whole_cores | dict(os.environ) | settings)


def keep(folder: RunFolder, draft: Path, path: Path) -> None:
    """A report takes its name only once it is known to be whole, and this study's."""
    for name, checksum in folder.plan.checksums().items():
        if checksum != folder.identity["sha256"].get(name):
            raise BenchmarkError(f"{name} changed during the study")
    load_for_study(draft)
    draft.replace(path)


def time_run(folder: RunFolder, point: Point, path: Path) -> None:
    """A run that fails leaves its report and its log among the drafts."""
    draft = folder.drafts / f"{path.stem}-{os.getpid()}.json"
    log = draft.with_suffix(".log")
    command = [*folder.plan.timed_command(point), f"--out={log}", f"--json={draft}"]
    run_at(folder.plan, point, command)
    keep(folder, draft, path)
    log.unlink(missing_ok=True)


def measure(plan: Plan, folder: RunFolder) -> list[Json]:
    # In rounds, so that a drift in the machine's speed falls on every point alike.
    wanted = [(point, repeat) for repeat in range(plan.repeats) for point in plan.points]
    missing = [each for each in wanted if not is_finished(folder.report(*each))]
    if len(missing) < len(wanted):
        kept = f"{len(wanted) - len(missing)} of {len(wanted)} runs are in {folder.short_path}"
        print(printable(f"{kept} already; --fresh would run them again"), file=sys.stderr)
    for point, repeat in missing:
        progress = f"round {repeat + 1} of {plan.repeats}: {point.ranks} x {point.threads}"
        print(progress, file=sys.stderr)
        time_run(folder, point, folder.report(point, repeat))
    reports = [load_for_study(folder.report(*each)) for each in wanted]
    fitting = [
        point
        for (point, _), report in zip(wanted, reports, strict=True)
        if not report["run"]["machine"]["oversubscribed"]
    ]
    largest = max(fitting or plan.points[:1], key=lambda point: point.cores)
    if not is_finished(folder.peaks(largest)):
        draft = folder.drafts / f"peaks-{os.getpid()}.json"
        draft.write_text(run_at(plan, largest, [*plan.launched(largest), "--peaks"]))
        keep(folder, draft, folder.peaks(largest))
    return [*reports, load_for_study(folder.peaks(largest))]
