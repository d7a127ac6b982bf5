"""Reads this solver's own clover.out, which has most of a report, with its digest."""

import re

from clover_leaf.compare.logs import (
    check_one_run,
    profile_in,
    seconds_in,
    settings_of,
    summaries_in,
)
from clover_leaf.reporting.common import BenchmarkError
from clover_leaf.reporting.reports import CLOVERLEAF, EXACT, MISSED_ANSWER, Json

RELEASE = re.compile(r"clover_leaf (\d\S*)")


def is_own_log(text: str) -> bool:
    return bool(RELEASE.match(text))


def value_in(text: str, pattern: str) -> str | None:
    """The first group of the last line that starts so. A label, which is any text, comes first."""
    found: list[str] = re.findall(rf"(?m)^ *{pattern}", text)
    return found[-1] if found else None


def set_up_in(header: str) -> Json:
    def line(name: str) -> str:
        return value_in(header, rf"{name} {{2,}}(.*)") or ""

    backend, _, device = line("Back end").partition(", on ")
    rounding = line("Rounding")
    return {
        "label": line("Label") or None,
        "deck": line("Deck"),
        "backend": backend,
        "schedule": line("Schedule"),
        "arithmetic": "fast" if "fast" in rounding else EXACT,
        "ranks": int(value_in(header, r"Task Count +(\d+)") or 1),
        "threads": int(value_in(header, r"Thread Count: +(\d+)") or 1),
        "build": {
            "version": value_in(header, RELEASE.pattern),
            "exact": not rounding.startswith("not exact"),
        }
        | {name.lower(): line(name) or None for name in ("Commit", "Compiler", "Flags")},
        "machine": {"device": device, "oversubscribed": "more than" in line("Threads")},
    }


def ending_in(body: str) -> Json:
    problem, is_missed = value_in(body, r"Test problem +(\d+)"), "considered NOT PASSED" in body
    tracers = value_in(body, r"Tracer digest +(\w+)")
    return {
        "exit_code": MISSED_ANSWER * is_missed,
        "error": "its log says NOT PASSED" if is_missed else None,
        "digest": value_in(body, r"State digest +(\w+)"),
        "tracers": tracers and {"digest": tracers},
        "test": problem and {"problem": int(problem), "passed": not is_missed},
    }


def read_own_log(text: str, path: str, binary: str) -> Json:
    text = text.replace("\r", "")
    check_one_run(text, path)
    header, start, rest = text.partition("\n*clover\n")
    if not start and re.search(r"(?m)^ (Step +\d+ time|Calculation)", text):
        raise BenchmarkError(f"{path} is a run's standard output; give its clover.out")
    deck, _, body = rest.partition("*endclover")
    if error := value_in(body, "Error: (.*)"):
        raise BenchmarkError(f"{path} is of a run that failed: {error}")
    seconds = seconds_in(body, path)
    # A release that had one scheme did not name it, and its deck might now choose the other.
    scheme = "" if "scheme=" in deck else f"scheme={CLOVERLEAF}\n"
    given = settings_of(start + deck + scheme, path, binary)
    cells = {name: given["settings"][name] for name in ("x_cells", "y_cells")}
    summaries = [
        {"step": step} | {key: float(value) for key, value in values.items()}
        for step, values in summaries_in(body)
    ]
    return ending_in(body) | {
        "run": set_up_in(header) | given | cells,
        "summaries": summaries,
        "final": summaries[-1],
        "wall_seconds": seconds,
        "profile": profile_in(body),
    }
