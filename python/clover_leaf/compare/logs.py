"""Reads the clover.out of UK-MAC's, UoB-HPC's or OPS's ports, as far as it is a report."""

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

BANNER = re.compile(r"(?m)^ *Clover [Vv]ersion +(\d[\d.]*)")
# No one line ends the header in every port.
HEADERS_END = re.compile(r"(?m)^ *(?=Input read finished|Setting up initial geometry|step:)")
# Those ports ignore any other keyword, even one that this solver knows.
THEIR_KEYWORDS = {
    *("x_cells", "y_cells", "xmin", "xmax", "ymin", "ymax", "end_time", "end_step"),
    *("initial_timestep", "max_timestep", "timestep_rise", "summary_frequency", "visit_frequency"),
    "states",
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
C_SETTING_DIGITS, CPP_SETTING_DIGITS, DOUBLE_DIGITS = 5, 6, 17
LAST_FORTRAN_TEST = 5
# flang leaves out the zero before a point.
NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,3})?"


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
    # UoB-HPC's have no copy of the deck. They list each value, and a state's in one paragraph.
    values = re.sub(
        r"Reading specification for (state +\d+)\n\n?((?:.+\n)*)",
        lambda state: f"{state[1]} {' '.join(state[2].split())}\n",
        values,
    )
    values = re.sub("[Ss]tate geometry", "geometry", values).replace("Profiler on", "")
    values = values.replace("rectangular", "rectangle").replace("circular", "circle")
    is_older_c = re.search(r"density \d\.\d{4}e", values)
    return f"*clover\n{values}", C_SETTING_DIGITS if is_older_c else CPP_SETTING_DIGITS


@functools.cache
def read_deck(deck: str, binary: str) -> Json:
    """The program reads the deck, and gives a report's `settings` and `problem_defaults`."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "deck")
        copy.write_text(deck, encoding="utf-8")
        command = [*command_of(binary), str(copy), "--settings"]
        try:
            return dict(json.loads(output_of(command)))
        except BenchmarkError as error:
            cause = str(error).split(f"{copy}:")[-1].splitlines()[-1]
            raise ValueError(cause) from error


def settings_of(deck: str, path: str, binary: str) -> Json:
    try:
        return read_deck(deck, binary)
    except ValueError as error:
        raise BenchmarkError(f"{path} has a deck that clover_leaf refuses: {error}") from error


def decimal_of(text: str) -> Decimal:
    """Fortran drops the E of a three-digit exponent, and has stars for what does not fit."""
    text = re.sub(r"(?<=\d)(?=[-+])", "E", text)
    return Decimal(text if re.fullmatch(f"-?{NUMBER}", text) else "NaN")


def verdict_in(text: str, has_fortrans_tests: bool) -> Json | None:
    """The ports fail a test problem that they do not know, which is no verdict."""
    found = re.search(
        r"Test problem *(\d+) is within.*\n.*considered (PASSED|NOT PASSED|FAILED)", text
    )
    if not found:
        return None
    problem, passed = int(found[1]), found[2] == "PASSED"
    is_unknown = (
        problem > LAST_FORTRAN_TEST if has_fortrans_tests else "Unknown test problem" in text
    )
    return {"problem": problem, "passed": passed} if passed or not is_unknown else None


def profile_in(body: str) -> list[Json]:
    table = body.partition("Profiler Output")[2]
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


def check_one_run(text: str, path: str) -> None:
    if (count := len(BANNER.findall(text))) != 1:
        raise BenchmarkError(f"{path} holds {count} runs; give each a file of its own")


def summaries_in(body: str) -> list[tuple[int, dict[str, Decimal]]]:
    return [
        (int(step), dict(zip(SUMMARY_KEYS, map(decimal_of, values.split()), strict=True)))
        for step, values in re.findall(r"(?m)^ step: *(\d+)((?: +\S+){7})", body)
    ]


def seconds_in(body: str, path: str) -> float:
    """The whole run's. It refuses a log that lacks them, or any other part of its ending."""
    ending = r"Clover is finishing\s+(?:Wall clock|Total Wall time)"
    clock = re.search(rf"{ending} +({NUMBER}) *\n", body)
    table = body.partition("Profiler Output")[2]
    is_cut_in_table = table and not re.search(r"The Rest.*\n", table)
    if clock and summaries_in(body) and not is_cut_in_table:
        return float(clock[1])
    if not is_cut_in_table and (clock or "First step overhead" in body):
        lacking = "summary" if clock else "total wall time"
        raise BenchmarkError(
            f"{path} is whole, but has no {lacking} in a form that this tool reads"
        )
    steps = re.findall(r"(?m)^ Step +(\d+) time", body)
    raise BenchmarkError(f"{path} is cut short" + (f", at step {steps[-1]}" if steps else ""))


def read_log(text: str, path: str, binary: str) -> Log:
    text = text.replace("\r", "")
    if "All output will go there" in text and "Clover will run" not in text:
        raise BenchmarkError(f"{path} is a run's standard output; give its clover.out")
    check_one_run(text, path)
    header = HEADERS_END.split(text, maxsplit=1)[0]
    body = text[len(header) :]
    seconds = seconds_in(body, path)
    deck, setting_digits = deck_in(header)
    given = settings_of(deck, path, binary)["settings"]
    settings = {name: value for name, value in given.items() if name in THEIR_KEYWORDS}
    step, summary = summaries_in(body)[-1]
    final = {"step": step} | {key: float(value) for key, value in summary.items()}
    test = verdict_in(body, has_fortrans_tests=setting_digits == DOUBLE_DIGITS)
    report: Json = {
        "exit_code": 0,
        "digest": None,
        "final": final,
        "summaries": [{"step": 0}],
        "wall_seconds": seconds,
        "test": test,
        "profile": profile_in(body),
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
    return Log(report, BANNER.findall(text)[0], summary, setting_digits, failure)
