"""From the solver's JSON reports to the figures and the verdict of a comparison."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from clover_leaf.compare.baseline import Baseline, first_run, middle_of
from clover_leaf.compare.findings import KINDS, SLOW, UNSTEADY, Finding, answer_of, findings_on
from clover_leaf.compare.runs import (
    SECONDS,
    TOTAL,
    Quantity,
    Repeat,
    Run,
    Spread,
    are_alike,
    runs_of,
)
from clover_leaf.reporting.common import counted, listed
from clover_leaf.reporting.reports import OLD_SCHEME, has_old_scheme
from clover_leaf.reporting.starvation import is_starved

# More runs than this do not each get a column.
MOST_COLUMNS = 7
# For a normal distribution, the standard deviation over the median absolute one.
DEVIATIONS_PER_MEDIAN = 1.4826


@dataclass(frozen=True)
class Row:
    """How a run stands against the baseline."""

    run: Run
    ratios: dict[Quantity, Spread]
    answer: str
    obstacle: str | None
    findings: list[Finding]

    @property
    def ratio(self) -> float:
        return self.ratios[TOTAL].median if self.ratios else 1

    @property
    def verdict(self) -> str:
        return ", ".join(dict.fromkeys(each.kind for each in self.findings)) or "ok"

    @property
    def badness(self) -> tuple[int, float]:
        """Sorts the worst first."""
        return min((KINDS.index(f.kind) for f in self.findings), default=len(KINDS)), -self.ratio


@dataclass(frozen=True)
class Comparison:
    base: Baseline
    limit: float  # in percent
    rows: list[Row]  # in the order of the files
    findings: list[Finding]  # the worst first
    cautions: list[str]  # why times may mislead, which is told before the verdict
    notes: list[str]

    @property
    def is_fleet(self) -> bool:
        return self.base.run is None or len(self.rows) > MOST_COLUMNS

    @property
    def exit_code(self) -> int:
        """Under --fail-slower."""
        return max((each.exit_code for each in self.findings), default=0)

    def worst_first(self) -> list[Row]:
        """A few runs with nothing against them stay in their order."""
        keeps_order = not self.is_fleet and self.exit_code == 0
        return self.rows if keeps_order else sorted(self.rows, key=lambda row: row.badness)

    def in_detail(self) -> list[Row]:
        """The runs that get a column beside the baseline's."""
        if not self.is_fleet:
            return self.rows[1:]
        suspects = [row for row in self.worst_first() if row.findings and row.ratios]
        return suspects[: MOST_COLUMNS // 2]

    def quantities(self) -> list[Quantity]:
        columns = [self.base.values, *(row.run.values for row in self.in_detail())]
        return list(dict.fromkeys(quantity for values in columns for quantity in values))

    def verdict(self) -> str:
        repeats = [each for row in self.rows for each in row.run.repeats]
        reports = [each for each in repeats if not each.is_log]
        hosts = counted(len({host for each in reports for host in each.hosts}), "host")
        parts = [counted(len(repeats) - len(reports), "log")] * (repeats != reports)
        parts += [f"{counted(len(reports), 'report')} from {hosts}"] * bool(reports)
        sources = ", ".join(parts)
        kinds = Counter(each.kind for each in self.findings)
        if self.exit_code == 0:
            return (
                f"No run is more than {self.limit:g} % slower than {self.base.name}."
                f" The answers agree, in {sources}."
            )
        faults = ", ".join(f"{count} {kind}" for kind, count in kinds.items())
        agreement = " The answers agree." * (kinds.keys() <= {SLOW, UNSTEADY})
        return f"Found {faults}, with {sources} and a limit of {self.limit:g} %.{agreement}"


def cautions_on(runs: Sequence[Run]) -> list[str]:
    cautions = []
    if starved := [run.name for run in runs if any(is_starved(r.report) for r in run.repeats)]:
        cautions.append(f"Other work starved {listed(starved)} of CPU time.")
    if crowded := [run.name for run in runs if run.facts.get("Oversubscribed") == "yes"]:
        cautions.append(f"{listed(crowded)} had more threads than cores.")
    return cautions


def notes_on_runs(runs: Sequence[Run], is_fleet: bool) -> list[str]:
    def lacks_kernels(run: Run) -> bool:
        return [each for each in run.values if each.unit == SECONDS] == [TOTAL]

    notes = []
    unprofiled = [run.name for run in runs if lacks_kernels(run) and not run.first.log]
    if not is_fleet:
        notes += [f"{name} has no kernel times: it ran without --profile." for name in unprofiled]
    coarse = defaultdict(list)
    for run in runs:
        if run.first.log and not run.first.failure:
            coarse[run.first.log.digits].append(run.name)
    for digits, names in coarse.items():
        notes.append(
            f"{listed(names)}: a log prints only {digits} digits of a summary, and no digest,"
            " so an error in a few cells would not show."
        )
    if len({run.first.arithmetic for run in runs} - {None}) > 1:
        notes.append("Runs of different arithmetics are judged by kinetic energy, to 0.001 %.")
    if old := [run.name for run in runs if has_old_scheme(run.first.report["run"])]:
        notes.append(f"{listed(old)} ran {OLD_SCHEME}.")
    return notes


def notes_on_fleet(rows: Sequence[Row], limit: float) -> list[str]:
    """Why the fleet's own times may not bear out the verdict."""
    timed = [row for row in rows if row.ratios]
    notes = []
    if len(timed) > 4:
        middle = statistics.median(row.ratio for row in timed)
        deviation = statistics.median(abs(row.ratio - middle) for row in timed)
        scatter = 100 * DEVIATIONS_PER_MEDIAN * deviation
        notes.append(f"The hosts' times scatter by {scatter:.1f} %, as a standard deviation.")
        if limit < 3 * scatter:
            notes[-1] += " The limit is within three of those, so chance may name a sound host."
    if fast := [row.run.name for row in timed if 100 * (1 / row.ratio - 1) > limit]:
        notes.append(f"The baseline is itself more than {limit:g} % slower than {listed(fast)}.")
    return notes


def compare(
    repeats: Sequence[Repeat], unread: Sequence[Finding], by_host: bool, limit: float
) -> Comparison:
    runs = runs_of(repeats, by_host)
    base = middle_of(runs) if by_host else first_run(runs)
    rows = [
        Row(
            run=run,
            ratios=base.ratios_of(run),
            answer=answer_of(run, base),
            obstacle=base.obstacle_to(run),
            findings=findings_on(run, base, limit),
        )
        for run in runs
    ]
    found = [each for row in sorted(rows, key=lambda row: row.badness) for each in row.findings]
    findings = sorted([*found, *unread], key=lambda each: KINDS.index(each.kind))
    comparison = Comparison(base, limit, rows, findings, cautions_on(runs), [])
    notes = comparison.notes
    notes += notes_on_runs(runs, comparison.is_fleet)
    if comparison.is_fleet:
        notes += notes_on_fleet(rows, limit)
    if by_host and len(runs) == 1:
        notes.append("The reports are all of one run, so its time is set against no other.")
    if not by_host and len(runs) > 1 and are_alike(repeats):
        notes.append("The reports have one set-up, so each stands alone. --label would group them.")
    return comparison
