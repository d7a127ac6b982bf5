"""CloverLeaf 1.3's answers, in tests/answers, and our own beyond it, in tests/extensions."""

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
ALL = sorted(path.stem for path in FOLDER.glob("*.summary"))
EXTENSIONS_FOLDER = ROOT / "tests" / "extensions"
EXTENSIONS = sorted(path.stem for path in EXTENSIONS_FOLDER.glob("*.summary"))


def deck_of(name):
    return (EXTENSIONS_FOLDER if name in EXTENSIONS else FOLDER) / f"{name}.in"


def assert_known_answer(name, run):
    lines = deck_of(name).with_suffix(".summary").read_text().splitlines()
    expected = dict(line.split() for line in lines)
    assert run.digest == expected.pop("digest"), f"{name} has the digest {run.digest}"
    final = run.report["final"]
    assert final["step"] == int(expected.pop("step"))
    assert final["time"] == float(expected.pop("time"))
    for key, value in expected.items():
        assert math.isclose(final[key], float(value), rel_tol=1e-9), f"{name}: {key}"
