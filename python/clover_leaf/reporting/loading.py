"""Loads the solver's JSON reports, and checks that they hold what the tools rely on."""

import json
import math
import sys
from pathlib import Path
from typing import Any

from clover_leaf.reporting.common import BenchmarkError
from clover_leaf.reporting.reports import FIRST_PROBLEM_DEFAULTS, SUMMARY_KEYS, Json

# A list stands for a list of such things.
NUMBER = (int, float)
RUN_SHAPE = {
    "exit_code": int,
    "wall_seconds": NUMBER,
    "digest": (str, type(None)),
    "summaries": [{"step": int}],
    "run": dict.fromkeys(["ranks", "threads", "x_cells", "y_cells"], int)
    | dict.fromkeys(["deck", "backend", "schedule"], str)
    | {
        "settings": {"states": [dict]},
        "build": dict,
        "machine": {"device": str, "oversubscribed": bool},
    },
}
FINAL_SHAPE = {"step": int} | dict.fromkeys(SUMMARY_KEYS, NUMBER)
SPREAD_SHAPE = dict.fromkeys(["min", "avg", "max"], NUMBER)
REGION_SHAPE = {
    "name": str,
    "parent": (str, type(None)),
    "exclusive": SPREAD_SHAPE,
    "inclusive": SPREAD_SHAPE,
    "thread": {"max": NUMBER},
} | dict.fromkeys(["thread_deviation", "flops", "bytes"], NUMBER)
# What earlier releases lack, or a run may leave null.
OPTIONAL_SHAPE = {
    "figure_of_merit": NUMBER,
    "energy_joules": dict,
    "test": {"problem": int, "passed": bool},
    "by_rank": [{"rank": int, "host": str, "cells": int, "compute_seconds": NUMBER}],
    "copies": {"count": int, "digest": (str, type(None)), "odd": [{"hosts": [str]}]},
}
OPTIONAL_RUN_SHAPE = {"warmup": int, "nodes": int, "replicate": [int], "started": str}
ACCOUNTS = {"wait_seconds", "cpu_seconds"}
# A report has five levels.
DEEPEST_NESTING = 20
PEAKS_SHAPE = {"device": str, "ranks": int, "threads": int} | dict.fromkeys(
    ["bytes_per_second", "flops_per_second"], NUMBER
)


def check_shape(value: Any, shape: Any, where: str) -> None:
    kind: Any = type(shape) if type(shape) in (dict, list) else shape
    if not isinstance(value, kind):
        raise ValueError(f"{where} is missing, or of the wrong type")
    if type(shape) is dict:
        for key, inner in shape.items():
            member = value.get(key, ...)
            # Most are plain numbers, and a fleet's reports have millions.
            if not (inner is NUMBER and type(member) is float and math.isfinite(member)):
                check_shape(member, inner, f"{where}.{key}".lstrip("."))
    elif type(shape) is list:
        for item in value:
            check_shape(item, shape[0], where)
    elif isinstance(value, NUMBER) and not abs(value) <= sys.float_info.max:
        raise ValueError(f"{where} is {value}")


def check_depth(document: Any) -> None:
    level = [document]
    for _ in range(DEEPEST_NESTING):
        members = (each.values() if isinstance(each, dict) else each for each in level)
        level = [inner for each in members for inner in each if type(inner) in (dict, list)]
    if level:
        raise ValueError("it is nested too deeply")


def is_peaks(document: Json) -> bool:
    return "bytes_per_second" in document


def check_document(document: Any) -> None:
    check_shape(document, dict, "its outer object")
    check_depth(document)
    if is_peaks(document):
        check_shape(document, PEAKS_SHAPE, "")
        return
    if document.get("format", 1) != 1:
        raise ValueError(f"it has format {document['format']}, and this tool reads format 1")
    check_shape(document, RUN_SHAPE, "")
    defaults = document["run"].get("problem_defaults", FIRST_PROBLEM_DEFAULTS)
    check_shape(defaults, {"states": dict}, "run.problem_defaults")
    if min(document["run"][key] for key in ("ranks", "threads", "x_cells", "y_cells")) < 1:
        raise ValueError("it has no ranks, threads or cells")
    if document["digest"] is not None:
        check_shape(document.get("final"), FINAL_SHAPE, "final")
    if document.get("tracers") is not None:
        check_shape(document["tracers"], {"digest": str}, "tracers")
    check_shape(document.get("profile", []), [REGION_SHAPE], "profile")
    for owner, shapes in [(document, OPTIONAL_SHAPE), (document["run"], OPTIONAL_RUN_SHAPE)]:
        check_shape(owner, {key: shapes[key] for key in shapes if owner.get(key) is not None}, "")
    for rank in document.get("by_rank") or []:
        check_shape(rank, dict.fromkeys(rank.keys() & ACCOUNTS, NUMBER), "by_rank")
    for source, joules in (document.get("energy_joules") or {}).items():
        check_shape(joules or 0, NUMBER, f"energy_joules.{source}")


def document_in(data: bytes, path: str | Path, wanted: str) -> Json:
    """A run's report, or the output of --peaks. `wanted` says what the caller hoped for."""
    try:
        document: Json = json.loads(data)
    except ValueError as error:
        raise BenchmarkError(f"{path} is not JSON: {error}") from error
    except RecursionError as error:
        raise BenchmarkError(f"{path} is not {wanted}: it is nested too deeply") from error
    try:
        check_document(document)
    except ValueError as error:
        raise BenchmarkError(f"{path} is not {wanted}: {error}") from error
    return document
