"""Reads the clover.out of UK-MAC's Fortran port or UoB-HPC's C++ port, as far as it is a report."""

import functools
import json
import math
import re
import tempfile
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from clover_leaf.reporting.common import BenchmarkError, command_of, output_of
from clover_leaf.reporting.reports import SUMMARY_KEYS, Json

BANNER = re.compile(r"(?m)^ *Clover Version +(\d[\d.]*)")
# Those ports ignore any other keyword, even one that this solver knows.
THEIR_KEYWORDS = {
    *("x_cells", "y_cells", "xmin", "xmax", "ymin", "ymax", "end_time", "end_step"),
    *("initial_timestep", "max_timestep", "timestep_rise", "summary_frequency", "visit_frequency"),
}
# The rows of their profile that have a region here.
REGIONS = {
    "Timestep": "calc_dt",
    "Ideal Gas": "ideal_gas",
    "Acceleration": "accelerate",
    "Fluxes": "flux_calc",
    "Cell Advection": "advec_cell",
    "Momentum Advection": "advec_mom",
    "Reset": "reset_field",
    "Summary": "field_summary",
    "Visit": "files",
    "Self Halo Exchange": "walls",
}
CPP_SETTING_DIGITS, DOUBLE_DIGITS = 6, 17
LAST_FORTRAN_TEST = 5
NUMBER = r"\d+\.?\d*(?:[eE][-+]?\d{1,3})?"


@dataclass(frozen=True)
class Log:
    report: Json  # with null for what a log does not say
    version: str
    summary: dict[str, Decimal]  # the last, with the digits that were printed
    setting_digits: int
    failure: str | None

    @property
    def digits(self) -> int:
        return max(len(value.as_tuple().digits) for value in self.summary.values())


def is_log(text: str) -> bool:
    return not text.lstrip().startswith("{") and bool(BANNER.search(text))


def deck_in(header: str) -> tuple[str, int]:
    """Also gives how many digits of its numbers are known."""
    copy, _, values = header.partition("Reading input file")
    if re.search(r"(?im)^ *\*clover", copy):
        return copy.partition("Initialising and generating")[0], DOUBLE_DIGITS
    # The C++ port has no copy of its deck. It lists each value, and a state's in one paragraph.
    values = re.sub(
        r"Reading specification for (state +\d+)\n\n((?:.+\n)*)",
        lambda state: f"{state[1]} {' '.join(state[2].split())}\n",
        values,
    )
    values = values.replace("state geometry", "geometry").replace("Profiler on", "")
    values = values.replace("rectangular", "rectangle").replace("circular", "circle")
    return f"*clover\n{values}", CPP_SETTING_DIGITS


@functools.cache
def settings_of(deck: str, binary: str) -> Json:
    """The program reads the deck, and --check prints every setting as name=value."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "deck")
        path.write_text(deck, encoding="utf-8")
        options = ["--check", "--ranks=1", "--backend=openmp"]
        command = [*command_of(binary), str(path), *options]
        try:
            output = output_of(command)
        except BenchmarkError as error:
            raise ValueError(str(error).split(f"{path}:")[-1].splitlines()[-1]) from error

    def values_in(line: str) -> Json:
        pairs = re.findall(r"(\w+)=(\S+)", line)
        return {name: text if text[0].isalpha() else json.loads(text) for name, text in pairs}

    lines = output.partition("\n*clover\n")[2].partition("*endclover")[0].splitlines()
    states = [line for line in lines if line.startswith(" state ")]
    values = values_in(" ".join(line for line in lines if line not in states))
    settings = {name: value for name, value in values.items() if name in THEIR_KEYWORDS}
    return settings | {"states": list(map(values_in, states))}


def decimal_of(text: str) -> Decimal:
    """Fortran drops the E of a three-digit exponent, and has stars for what does not fit."""
    text = re.sub(r"(?<=\d)(?=[-+])", "E", text)
    return Decimal(text if re.fullmatch(f"-?{NUMBER}", text) else "NaN")


def verdict_in(text: str, is_fortran: bool) -> Json | None:
    """Both ports fail a test problem that they do not know, which is no verdict."""
    found = re.search(r"Test problem *(\d+) is within.*\n.*considered (NOT )?PASSED", text)
    if not found:
        return None
    problem, passed = int(found[1]), not found[2]
    is_unknown = problem > LAST_FORTRAN_TEST if is_fortran else "Unknown test problem" in text
    return {"problem": problem, "passed": passed} if passed or not is_unknown else None


def profile_in(table: str) -> list[Json]:
    return [
        {
            "name": REGIONS.get(name, name.lower()),
            "parent": None,
            "exclusive": dict.fromkeys(["avg", "max"], float(seconds)),
        }
        for name, seconds in re.findall(rf"(?m)^ *(\w[\w ]*?) *: *({NUMBER}) ", table)
        if name != "Total"
    ]


def count_in(header: str, name: str) -> int | None:
    found = re.search(rf"{name} Count:? *(\d+)", header)
    return int(found[1]) if found else None


def read_log(text: str, path: str, binary: str) -> Log:
    text = text.replace("\r", "")
    versions = BANNER.findall(text)
    if len(versions) != 1:
        raise BenchmarkError(f"{path} holds {len(versions)} runs; give each a file of its own")
    if re.match(r"clover_leaf \d", text):
        raise BenchmarkError(f"{path} is a log of this solver; give the report of its --json")
    header, _, body = text.partition("Input read finished.")
    table = body.partition("Profiler Output")[2]
    clock = re.search(rf"Clover is finishing\s+Wall clock +({NUMBER}) *\n", body)
    summaries = re.findall(r"(?m)^ step: *(\d+)((?: +\S+){7}) *$", body)
    if not (clock and summaries) or (table and not re.search(r"The Rest.*\n", table)):
        steps = re.findall(r"(?m)^ Step +(\d+) time", body)
        raise BenchmarkError(f"{path} is cut short" + (f", at step {steps[-1]}" if steps else ""))

    deck, setting_digits = deck_in(header)
    try:
        settings = settings_of(deck, binary)
    except ValueError as error:
        raise BenchmarkError(f"{path} has a deck that clover_leaf refuses: {error}") from error
    step, values = summaries[-1]
    summary = dict(zip(SUMMARY_KEYS, map(decimal_of, values.split()), strict=True))
    final = {"step": int(step)} | {key: float(value) for key, value in summary.items()}
    test = verdict_in(body, is_fortran=setting_digits == DOUBLE_DIGITS)
    report: Json = {
        "exit_code": 0,
        "digest": None,
        "final": final,
        "summaries": [{"step": 0}],
        "wall_seconds": float(clock[1]),
        "test": test,
        "profile": profile_in(table),
        "run": {
            "deck": "",
            "ranks": count_in(header, "Task"),
            "threads": count_in(header, "Thread"),
            "x_cells": settings["x_cells"],
            "y_cells": settings["y_cells"],
            "settings": settings,
            "backend": None,
            "build": {"exact": False},
            "machine": {"oversubscribed": None},
        },
    }
    failure = None
    if not all(map(math.isfinite, final.values())):
        failure, report["final"] = "broke down: its last summary is not all numbers", None
    elif test and not test["passed"]:
        failure = f"did not pass test problem {test['problem']}"
        report |= {"exit_code": 1, "error": f"it {failure}"}
    elif not (final["step"] > 0 and 0 < report["wall_seconds"] < math.inf):
        failure = "timed no steps"
    return Log(report, versions[0], summary, setting_digits, failure)
