"""Sorts the solver's JSON reports into runs, each with its repeats and their figures."""

import json
import statistics
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from clover_leaf.compare.logs import Log
from clover_leaf.reporting.common import listed
from clover_leaf.reporting.reports import (
    CLOVERLEAF,
    WHOLE_RUN,
    Json,
    arithmetic_of,
    digest_of,
    failure_of,
    hosts_of,
    leaf_regions,
    made_distinct,
    marked,
    merit_of,
    outputs_of,
    physics_of,
    platform_of,
    promise_of,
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


class Repeat:
    """One report or log. Only another port's has a `log`, for ours reads as a report."""

    def __init__(
        self, path: str, report: Json, log: Log | None = None, is_own_log: bool = False
    ) -> None:
        self.path = path
        self.report = report
        self.log = log
        self.is_log = is_own_log or bool(log)
        self.hosts = hosts_of(report)
        self.failure = log.failure if log else failure_of(report)
        self.digest = digest_of(report)
        self.answer = str(log.summary) if log else self.digest
        self.arithmetic = None if log else arithmetic_of(report["run"])
        self.promise = promise_of(report["run"])
        self.seconds: float = report["wall_seconds"]
        self.date = text_of(report["run"].get("started"))
        self.facts = facts_of(report, log)
        self.problem = json.dumps(physics_of(report), sort_keys=True)
        # Reports that share this, and their hosts, are repeats of one run. A log names no host,
        # so it stands alone unless a label says otherwise.
        stands_alone = self.is_log and "Label" not in self.facts
        traits = [self.facts | {"Host": None}, self.problem, path if stands_alone else None]
        self.set_up = json.dumps(traits, sort_keys=True)


@dataclass(frozen=True, eq=False)
class Run:
    name: str
    repeats: list[Repeat]

    @property
    def first(self) -> Repeat:
        return self.repeats[0]

    @property
    def title(self) -> str:
        """Its name, and where it ran."""
        place = self.first.facts["Host"]
        return self.name if self.name.startswith(place) else f"{self.name} on {place}"

    @property
    def date(self) -> str:
        return max(repeat.date for repeat in self.repeats)

    @property
    def digests(self) -> list[str]:
        return sorted({repeat.digest for repeat in self.repeats} - {""})

    @cached_property
    def facts(self) -> dict[str, str]:
        facts = {"Deck": self.first.report["run"]["deck"]} | self.first.facts
        if (test := self.first.report.get("test")) and test["problem"]:
            facts["Test"] = f"problem {test['problem']} {'NOT ' * (not test['passed'])}PASSED"
        return facts

    @cached_property
    def values(self) -> dict[Quantity, Spread]:
        samples = defaultdict(list)
        for repeat in self.repeats:
            for quantity, value in measurements_of(repeat).items():
                samples[quantity].append(value)
        return {
            quantity: Spread(statistics.median(values), min(values), max(values), len(values))
            for quantity, values in samples.items()
        }


def facts_of(report: Json, log: Log | None) -> dict[str, str]:
    run = report["run"]
    facts = {
        "Label": run.get("label"),
        "Host": listed(hosts_of(report)),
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
    if log:
        platform = {"Port": f"CloverLeaf {log.version}", "Scheme": CLOVERLEAF, "Exact": "unknown"}
    else:
        platform = platform_of(run)
    return platform | {name: text_of(value) for name, value in facts.items() if value is not None}


def measurements_of(repeat: Repeat) -> dict[Quantity, float]:
    if repeat.failure:
        return {}
    report = repeat.report
    merit = merit_of(report)
    found = {TOTAL: report["wall_seconds"], Quantity(FIGURE_OF_MERIT, "cell-steps/s"): merit}
    for source, joules in (report.get("energy_joules") or {}).items():
        found[Quantity(f"energy by {source}", "J")] = joules
    for name, region in leaf_regions(report).items():
        found[Quantity(name, SECONDS)] = region["exclusive"]["avg"]
    return {quantity: value for quantity, value in found.items() if value is not None}


def names_of(leaders: Sequence[Repeat], by_host: bool) -> list[str]:
    """By label, or else by file; but by host where that is what tells runs apart."""
    hosts = defaultdict(set)
    for each in leaders:
        hosts[each.set_up].add(each.facts["Host"])
    has_labels = len({each.facts.get("Label") for each in leaders}) > 1

    def name_of(leader: Repeat) -> str:
        label, host = leader.facts.get("Label"), leader.facts["Host"]
        if not host or not (by_host or len(hosts[leader.set_up]) > 1):
            return label or leader.path
        return f"{host} ({label})" if label and has_labels else host

    return made_distinct([marked(name_of(leader), leader.report["run"]) for leader in leaders])


def runs_of(repeats: Sequence[Repeat], by_host: bool) -> list[Run]:
    """In the order of their first reports."""
    # Pooling all the reports would leave nothing to compare with the first.
    stand_alone = not by_host and are_alike(repeats)
    groups = defaultdict(list)
    for place, each in enumerate(repeats):
        groups[place if stand_alone else (each.set_up, *each.hosts, each.failure)].append(each)
    names = names_of([group[0] for group in groups.values()], by_host)
    return [Run(name, group) for name, group in zip(names, groups.values(), strict=True)]


def are_alike(repeats: Sequence[Repeat]) -> bool:
    return len({(each.set_up, *each.hosts) for each in repeats}) == 1
