"""What the solver's JSON reports say, in this release and in earlier ones."""

import math
import re
from collections.abc import Sequence
from typing import Any

Json = dict[str, Any]
WHOLE_RUN = "whole run"
# The arithmetic and the scheme of a report that names none.
EXACT, CLOVERLEAF = "exact", "cloverleaf"
ACCURATE = "accurate"
OLD_SCHEME = "release 0.3's accurate scheme, which has been corrected since"
MISSED_ANSWER = 1  # the solver's exit code
# In the order of a log's columns.
SUMMARY_KEYS = (
    *("volume", "mass", "density", "pressure"),
    *("internal_energy", "kinetic_energy", "total_energy"),
)
# As a test problem is judged: to 0.001 %.
KINETIC_ENERGY_TOLERANCE = 1e-5

# A report says which settings make its problem, and their defaults, from the solver's table of
# keywords. This is what releases up to 0.2 would have said, so nothing is ever added to it.
FIRST_PROBLEM_DEFAULTS = {
    "x_cells": 10,
    "y_cells": 10,
    "xmin": 0,
    "xmax": 100,
    "ymin": 0,
    "ymax": 100,
    "x_repeats": None,
    "y_repeats": None,
    "initial_timestep": 0.1,
    "max_timestep": 1,
    "timestep_rise": 1.5,
    "end_time": 10,
    "end_step": 640000,
    "gamma": 1.4,
    "sealed_walls": False,
    "exact_end_time": False,
    "states": {"geometry": "background"}
    | dict.fromkeys(["density", "energy", "xvel", "yvel"], 0)
    | dict.fromkeys(["xmin", "xmax", "ymin", "ymax", "radius"], 0),
}
BUILD_NAMES = {"openmp": "OpenMP"} | {
    key: key.upper() for key in ("mpi", "cuda", "hip", "hdf5", "png")
}


def steps_timed(report: Json) -> int:
    """A restarted run does not begin at step 0."""
    first = report["summaries"][0]["step"] if report["summaries"] else 0
    return int(report["final"]["step"] - first)


def tracer_digest_of(report: Json) -> str | None:
    return str(report["tracers"]["digest"]) if report.get("tracers") else None


def digest_of(report: Json) -> str:
    """The state's, and after a plus the tracers'. It is empty for a run that did not finish."""
    return "+".join(filter(None, [report["digest"], tracer_digest_of(report)]))


def cell_steps(report: Json) -> int:
    return int(report["run"]["x_cells"] * report["run"]["y_cells"] * steps_timed(report))


def merit_of(report: Json) -> float | None:
    """Early reports have no figure of merit, and no warm-up either."""
    merit = report.get("figure_of_merit", cell_steps(report) / report["wall_seconds"])
    return None if merit is None else float(merit)


def failure_of(report: Json) -> str | None:
    """Why the run's times are of no use, if they are not."""
    if report["exit_code"] != 0:
        return f"ended with exit code {report['exit_code']} ({report.get('error')})"
    if report["digest"] is None:
        return "did not reach its end"
    if steps_timed(report) <= 0 or report["wall_seconds"] <= 0:
        return "timed no steps"
    return None


def is_on_cpu(report: Json) -> bool:
    return report["run"]["backend"] not in ("cuda", "hip", "omp-target")


def wrong_shape(report: Json, ranks: int, threads: int) -> str | None:
    """How the run departs from the ranks and threads that it was launched with, if it does."""
    run = report["run"]
    has_threads = is_on_cpu(report) and run["build"].get("openmp")
    if run["ranks"] == ranks and (run["threads"] == threads or not has_threads):
        return None
    return (
        f"ran on {run['ranks']} x {run['threads']} ranks and threads, not the {ranks} x {threads}"
        " that it was given; check the launcher, and that it passes OMP_NUM_THREADS on"
    )


def leaf_regions(report: Json) -> dict[str, Json]:
    """The regions of the profile that hold no others."""
    regions = report.get("profile", [])
    parents = {region["parent"] for region in regions}
    return {region["name"]: region for region in regions if region["name"] not in parents}


def departures(values: Json, defaults: Json) -> Json:
    return {key: values[key] for key, usual in defaults.items() if values.get(key, usual) != usual}


def scheme_of(run: Json) -> str:
    return str(run["settings"].get("scheme") or CLOVERLEAF)


def has_old_scheme(run: Json) -> bool:
    return scheme_of(run) == ACCURATE and str(run["build"].get("version")).startswith("0.3.")


def physics_of(report: Json) -> Json:
    """The problem, less whatever has its default, so that reports of any release read alike."""
    run = report["run"]
    defaults = run.get("problem_defaults", FIRST_PROBLEM_DEFAULTS)
    return departures(run["settings"], defaults) | {
        "scheme": scheme_of(run),
        # A key is also the words in which a difference is told.
        OLD_SCHEME: has_old_scheme(run),
        "states": [departures(state, defaults["states"]) for state in run["settings"]["states"]],
        "x_cells": run["x_cells"],
        "y_cells": run["y_cells"],
        "first step": report["summaries"][0]["step"] if report["summaries"] else 0,
    }


def problem_differences(one: Json, other: Json) -> list[str]:
    """The settings that make two finished runs different problems."""
    ours, theirs = physics_of(one), physics_of(other)
    # A limit that neither run reached, for one, makes no difference.
    if digest_of(one) == digest_of(other) and cell_steps(one) == cell_steps(other):
        return []
    keys = one["run"]["settings"] | other["run"]["settings"] | ours | theirs
    return [key for key in keys if ours.get(key) != theirs.get(key)]


def outputs_of(report: Json) -> Json:
    """How often each kind of output was written."""
    settings = report["run"]["settings"].items()
    return {
        key: value for key, value in settings if value and key.endswith(("_frequency", "_interval"))
    }


def arithmetic_of(run: Json) -> str:
    return str(run.get("arithmetic") or EXACT)


def promise_of(run: Json) -> str | None:
    """The arithmetic whose bits the run must give. A build with EXACT=0 promises none."""
    return arithmetic_of(run) if run["build"].get("exact", True) else None


def marked(name: str, run: Json) -> str:
    """So that no table shows a run of another arithmetic as an exact one."""
    return name if arithmetic_of(run) == EXACT else f"{name}, {arithmetic_of(run)}"


def owe_same_bits(one: Json, other: Json) -> bool:
    return promise_of(one["run"]) == promise_of(other["run"]) is not None


def answers_agree(one: Json, other: Json) -> bool:
    """By digest; or by kinetic energy, for runs that do not promise the same bits."""
    if digest_of(one) == digest_of(other):
        return True
    return not owe_same_bits(one, other) and math.isclose(
        one["final"]["kinetic_energy"],
        other["final"]["kinetic_energy"],
        rel_tol=KINETIC_ENERGY_TOLERANCE,
    )


def text_of(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return "x".join(map(str, value))
    return "" if value is None else str(value)


def hosts_of(report: Json) -> list[str]:
    """Early reports name only the first rank's."""
    hosts = {rank["host"] for rank in report.get("by_rank") or [] if rank["cells"]}
    return sorted(hosts) if len(hosts) > 1 else [text_of(report["run"]["machine"].get("host"))]


def without_node_number(host: str) -> str:
    return re.sub(r"\d+", "*", host)


def platform_of(run: Json) -> dict[str, str]:
    """The label, solver, build and machine: what stays the same along a scaling curve."""
    host = text_of(run["machine"].get("host"))
    # A scheduler picks any of a cluster's nodes. Early reports do not say if there was one.
    if run.get("job", "unknown") is not None:
        host = without_node_number(host)
    # The accurate scheme's report says "exact", but its bits are not CloverLeaf's.
    is_accurate = scheme_of(run) == ACCURATE
    is_exact = promise_of(run) == EXACT and not is_accurate
    facts = {
        "Label": run.get("label"),
        "Scheme": scheme_of(run),
        "Arithmetic": "the scheme's own" if is_accurate else arithmetic_of(run),
        "Back end": run["backend"],
        "Schedule": run["schedule"],
        "Device": run["machine"]["device"],
        "Host": host,
        "Vectors": run["machine"].get("vectors"),
    } | {
        BUILD_NAMES.get(key, key.capitalize()): value
        for key, value in (run["build"] | {"exact": is_exact}).items()
    }
    return {name: text_of(value) for name, value in facts.items() if value is not None}


def differing(facts: Sequence[dict[str, str]]) -> list[str]:
    names = dict.fromkeys(name for each in facts for name in each)
    return [name for name in names if len({each.get(name, "") for each in facts}) > 1]


def made_distinct(names: Sequence[str]) -> list[str]:
    distinct: dict[str, None] = {}
    uses: dict[str, int] = {}
    for name in names:
        candidate = name
        while candidate in distinct:
            uses[name] = uses.get(name, 1) + 1
            candidate = f"{name} ({uses[name]})"
        distinct[candidate] = None
    return list(distinct)
