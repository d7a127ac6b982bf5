"""From the solver's JSON reports to the figures and verdicts of a comparison."""

import json
import statistics
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from clover_leaf.reporting.reports import (
    WHOLE_RUN,
    Json,
    answers_agree,
    cell_steps,
    digest_of,
    failure_of,
    leaf_regions,
    made_distinct,
    outputs_of,
    physics_of,
    platform_of,
    problem_differences,
    text_of,
)

FIGURE_OF_MERIT = "figure of merit"
SECONDS = "s"


@dataclass(frozen=True)
class Quantity:
    name: str
    unit: str


TOTAL = Quantity(WHOLE_RUN, SECONDS)


@dataclass(frozen=True)
class Spread:
    median: float
    least: float
    most: float
    count: int

    def over(self, base: "Spread") -> "Spread":
        """The range spans every pairing of a repeat of one with a repeat of the other."""
        return Spread(
            self.median / base.median,
            self.least / base.most,
            self.most / base.least,
            self.count * base.count,
        )


@dataclass(frozen=True)
class Run:
    """The repeats of one run, and how they stand against the first run."""

    name: str
    paths: list[str]
    facts: dict[str, str]
    digests: list[str]
    answer: str
    is_wrong: bool
    obstacle: str | None  # why it has no ratios
    values: dict[Quantity, Spread]
    ratios: dict[Quantity, Spread]


@dataclass(frozen=True)
class Comparison:
    runs: list[Run]
    notes: list[str]

    def quantities(self) -> list[Quantity]:
        return list(dict.fromkeys(quantity for run in self.runs for quantity in run.values))


def facts_of(report: Json) -> dict[str, str]:
    run = report["run"]
    facts = {
        "Cells": [run["x_cells"], run["y_cells"]],
        "Ranks": run["ranks"],
        "Threads": run["threads"],
        "Nodes": run.get("nodes"),
        "Decomposition": run.get("decomposition"),
        "Halo path": run.get("halo_path"),
        "Binding": run["machine"].get("binding"),
        "Oversubscribed": run["machine"]["oversubscribed"],
        "Warm-up steps": run.get("warmup") or 0,
        "Output": ", ".join(f"{key}={value}" for key, value in outputs_of(report).items()),
    }
    return platform_of(run) | {
        name: text_of(value) for name, value in facts.items() if value is not None
    }


def measurements_of(report: Json) -> dict[Quantity, float]:
    if failure_of(report):
        return {}
    # Early reports have no figure of merit, and no warm-up either.
    merit = report.get("figure_of_merit", cell_steps(report) / report["wall_seconds"])
    found = {TOTAL: report["wall_seconds"], Quantity(FIGURE_OF_MERIT, "cell-steps/s"): merit}
    for source, joules in (report.get("energy_joules") or {}).items():
        found[Quantity(f"energy by {source}", "J")] = joules
    for name, region in leaf_regions(report).items():
        found[Quantity(name, SECONDS)] = region["exclusive"]["avg"]
    return {quantity: value for quantity, value in found.items() if value is not None}


def spreads_of(repeats: Sequence[Json]) -> dict[Quantity, Spread]:
    samples = defaultdict(list)
    for report in repeats:
        for quantity, value in measurements_of(report).items():
            samples[quantity].append(value)
    return {
        quantity: Spread(statistics.median(values), min(values), max(values), len(values))
        for quantity, values in samples.items()
    }


def ratios_of(repeats: Sequence[Json], base: Sequence[Json]) -> dict[Quantity, Spread]:
    theirs = spreads_of(base)
    warm_ups = {report["run"].get("warmup") or 0 for report in (repeats[0], base[0])}
    return {
        quantity: spread.over(theirs[quantity])
        for quantity, spread in spreads_of(repeats).items()
        if quantity in theirs
        and theirs[quantity].least > 0
        and (quantity.name != FIGURE_OF_MERIT or len(warm_ups) == 1)
    }


def obstacle_to(report: Json, base: Json) -> str | None:
    if failure := failure_of(report):
        return f"it {failure}"
    if failure_of(base):
        return "the first run failed"
    if differences := problem_differences(report, base):
        return f"it is a different problem, by {', '.join(differences)}"
    return None


def answer_of(repeats: Sequence[Json], base: Json) -> tuple[str, bool]:
    """The verdict in words, and whether it is a bad one."""
    if failure_of(repeats[0]):
        return "failed", False
    if not all(answers_agree(report, repeats[0]) for report in repeats):
        return "digests differ between repeats", True
    if obstacle_to(repeats[0], base):
        return "not comparable", False
    if all(digest_of(report) == digest_of(base) for report in repeats):
        return ("reference" if repeats[0] is base else "digests agree"), False
    if all(answers_agree(report, base) for report in repeats):
        return "not exact; kinetic energy agrees", False
    return "digests differ", True


def identity_of(report: Json) -> str:
    """Reports that share this are repeats of one run."""
    return json.dumps([facts_of(report), physics_of(report)], sort_keys=True)


def notes_on(run: Run) -> list[str]:
    notes = []
    if run.obstacle:
        notes.append(f"{run.name} has no ratios: {run.obstacle}.")
    if run.is_wrong:
        notes.append(f"{run.name} has another answer to the same problem: {run.answer}.")
    if run.values and [each for each in run.values if each.unit == SECONDS] == [TOTAL]:
        notes.append(f"{run.name} has no kernel times: it ran without --profile.")
    if run.facts["Oversubscribed"] == "yes":
        notes.append(f"{run.name} had more threads than cores.")
    return notes


def compare(files: Sequence[tuple[str, Json]]) -> Comparison:
    """`files` are paths and their reports. The first is of the run that the others are set by."""
    are_alike = len({identity_of(report) for _, report in files}) == 1
    groups = defaultdict(list)
    for place, (path, report) in enumerate(files):
        # Pooling all the reports would leave nothing to compare, and hide any slowing.
        key = place if are_alike else (identity_of(report), failure_of(report))
        groups[key].append((path, report))
    leaders = [group[0] for group in groups.values()]
    names = made_distinct([text_of(report["run"].get("label")) or path for path, report in leaders])
    base = [report for _, report in next(iter(groups.values()))]
    runs: list[Run] = []
    for name, group in zip(names, groups.values(), strict=True):
        repeats = [report for _, report in group]
        obstacle = obstacle_to(repeats[0], base[0])
        answer, is_wrong = answer_of(repeats, base[0])
        runs.append(
            Run(
                name=name,
                paths=[path for path, _ in group],
                facts={"Deck": repeats[0]["run"]["deck"]} | facts_of(repeats[0]),
                digests=sorted({digest_of(report) for report in repeats} - {""}),
                answer=answer,
                is_wrong=is_wrong,
                obstacle=obstacle,
                values=spreads_of(repeats),
                ratios={} if obstacle or not runs else ratios_of(repeats, base),
            )
        )
    notes = [note for run in runs for note in notes_on(run)]
    if are_alike:
        notes.append("The reports have one set-up, so each stands alone. --label would group them.")
    return Comparison(runs, notes)
