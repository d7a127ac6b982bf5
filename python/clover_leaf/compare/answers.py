"""Whether two runs solved one problem, and had one answer. Either may be another port's log."""

from decimal import Decimal
from typing import Any

from clover_leaf.compare.runs import Repeat
from clover_leaf.reporting.reports import (
    KINETIC_ENERGY_TOLERANCE,
    SUMMARY_KEYS,
    answers_agree,
    owe_same_bits,
    physics_of,
    problem_differences,
    tracer_digest_of,
)

# What a log's last summary is judged by, the most telling first.
JUDGED_KEYS = tuple(dict.fromkeys(["step", "kinetic_energy", *SUMMARY_KEYS]))
SHOWN_DIGITS = 7


def rounded(value: Any, digits: int) -> Any:
    return float(f"{value:.{digits}g}") if type(value) in (int, float) else value


def differences_between(one: Repeat, other: Repeat) -> list[str]:
    """The settings that make two finished runs different problems."""
    logs = [each.log for each in (one, other) if each.log]
    if not logs:
        return problem_differences(one.report, other.report)
    digits = min(log.setting_digits for log in logs)

    def are_equal(key: str, ours: Any, theirs: Any) -> bool:
        if key.endswith(("_cells", "_step")):
            return bool(ours == theirs)
        return bool(rounded(ours, digits) == rounded(theirs, digits))

    ours, theirs = physics_of(one.report), physics_of(other.report)
    keys = [key for key in ours | theirs if key != "states"]
    # A limit that neither run reached makes no difference.
    if one.report["final"]["step"] == other.report["final"]["step"]:
        keys = [key for key in keys if key not in ("end_time", "end_step")]
    differences = [key for key in keys if not are_equal(key, ours.get(key), theirs.get(key))]
    # A log's states lack the bounds that their geometries do not use.
    states, others = (each.report["run"]["settings"]["states"] for each in (one, other))
    have_same_states = len(states) == len(others) and all(
        are_equal(key, state[key], its[key])
        for state, its in zip(states, others, strict=True)
        for key in state.keys() & its.keys()
    )
    return differences + ["states"] * (not have_same_states)


def rounding_of(repeat: Repeat, key: str) -> float:
    """Half a unit in the last place that was printed."""
    value = repeat.log.summary[key] if repeat.log else Decimal(0)
    return float(Decimal("0.5").scaleb(int(value.as_tuple().exponent))) if value else 0


def odd_total(one: Repeat, other: Repeat) -> str | None:
    """The first in the last summaries that neither printing nor another rounding explains."""
    ours, theirs = one.report["final"], other.report["final"]
    if ours["step"] != theirs["step"]:
        return "step"
    for key in JUDGED_KEYS[1:]:
        margin = rounding_of(one, key) + rounding_of(other, key)
        margin += KINETIC_ENERGY_TOLERANCE * max(abs(ours[key]), abs(theirs[key]))
        if abs(ours[key] - theirs[key]) > margin:
            return key
    return None


def agree(one: Repeat, other: Repeat) -> bool:
    if one.log or other.log:
        return odd_total(one, other) is None
    return answers_agree(one.report, other.report)


def total_of(repeat: Repeat, key: str) -> str:
    """One of the last summary's values, as text."""
    if not repeat.report["final"]:
        return ""
    if key == "step":
        return str(repeat.report["final"][key])
    if repeat.log:
        return f"{repeat.log.summary[key]:g}"
    return f"{repeat.report['final'][key]:.{SHOWN_DIGITS}g}"


def what_differs(right: Repeat, wrong: list[Repeat]) -> tuple[str, list[str]]:
    """The part of the answer that was judged, and its value in each."""
    repeats = [right, *wrong]
    if not owe_same_bits(right.report, wrong[0].report):
        key = odd_total(right, wrong[0]) or "kinetic_energy"
        return key.replace("_", " "), [total_of(each, key) for each in repeats]
    if len({each.report["digest"] for each in repeats}) == 1:
        return "tracer digest", [tracer_digest_of(each.report) or "none" for each in repeats]
    return "digest", [each.report["digest"] for each in repeats]
