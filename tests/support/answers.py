"""CloverLeaf 1.3's answers, in tests/answers, and our own beyond it, in tests/extensions."""

import csv
import math

from .running import ROOT

FOLDER = ROOT / "tests" / "answers"
TINY = [
    "one_step",
    "two_steps",
    "tube_x",
    "tube_y",
    "beyond_wall",
    "div_limit",
    "impact",
    "overlap",
    "through_flow",
    "walls",
    "cold",
    "undershoot",
]
SMALL = [*TINY, "wide", "tall"]
TOO_SMALL_TO_CUT = ["one_step", "two_steps", "tube_x", "tube_y"]
CUTTABLE = [name for name in SMALL if name not in TOO_SMALL_TO_CUT]
ALL = sorted(path.stem for path in FOLDER.glob("*.summary"))
EXTENSIONS_FOLDER = ROOT / "tests" / "extensions"
EXTENSIONS = sorted(path.stem for path in EXTENSIONS_FOLDER.glob("*.summary"))
TRACED = sorted(path.stem for path in EXTENSIONS_FOLDER.glob("*.csv"))


def deck_of(name):
    return (EXTENSIONS_FOLDER if name in EXTENSIONS else FOLDER) / f"{name}.in"


def read_tracers(path):
    """The rows of a CSV file, as (id, x, y)."""
    with open(path, newline="") as file:
        return [(int(row["id"]), float(row["x"]), float(row["y"])) for row in csv.DictReader(file)]


def assert_known_tracers(name, run, dump):
    """For a run that was given `--dump`."""
    assert_known_answer(name, run)
    expected = read_tracers(deck_of(name).with_suffix(".csv"))
    assert read_tracers(dump / "tracers.csv") == expected, f"{name} has other tracers"
    assert run.report["tracers"]["count"] == len(expected)


def assert_known_answer(name, run):
    lines = deck_of(name).with_suffix(".summary").read_text().splitlines()
    expected = dict(line.split() for line in lines)
    assert run.digest == expected.pop("digest"), f"{name} has the digest {run.digest}"
    final = run.report["final"]
    assert final["step"] == int(expected.pop("step"))
    assert final["time"] == float(expected.pop("time"))
    for key, value in expected.items():
        assert math.isclose(final[key], float(value), rel_tol=1e-9), f"{name}: {key}"
