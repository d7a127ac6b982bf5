"""A comparison as tables of text, for the terminal and the page; and as CSV and JSON."""

import dataclasses
import json
from collections import defaultdict
from collections.abc import Sequence

from clover_leaf.compare.answers import total_of
from clover_leaf.compare.findings import Finding
from clover_leaf.compare.metrics import Comparison, Row
from clover_leaf.compare.runs import TOTAL, Run, Spread
from clover_leaf.reporting.common import listed
from clover_leaf.reporting.outputs import as_csv
from clover_leaf.reporting.reports import SUMMARY_KEYS, differing, tracer_digest_of

Table = tuple[list[str], list[list[str]]]
# With more, the CSV has only the total of a run that has nothing against it.
MOST_RUNS_BY_KERNEL = 100


def legend(comparison: Comparison) -> str:
    base = "the first run's" if comparison.base.run else "the median host's"
    return (
        "Each figure is the median over repeats, then the least and the most. A ratio is a run's"
        f" figure over {base}, so a time's ratio above 1 is slower."
    )


def shown(spread: Spread | None, form: str) -> str:
    if spread is None:
        return ""
    extent = f" ({spread.least:{form}} to {spread.most:{form}})" if spread.count > 1 else ""
    return f"{spread.median:{form}}{extent}"


def source_of(finding: Finding) -> str:
    """When, and by which reports. It is empty for a file that names no host."""
    parts = filter(None, [finding.date, listed(finding.reports, 3)])
    return f"({', '.join(parts)})" if finding.hosts else ""


def summary_table(rows: Sequence[Row]) -> Table:
    return ["Run", "Repeats", "Wall s", "Ratio", "Digest", "Answer", "Verdict", "Last run"], [
        [
            row.run.name,
            str(len(row.run.repeats)),
            shown(row.run.values.get(TOTAL), ".4g"),
            shown(row.ratios.get(TOTAL), ".3f"),
            ", ".join(row.run.digests),
            row.answer,
            row.verdict,
            row.run.date,
        ]
        for row in rows
    ]


def totals_table(comparison: Comparison) -> Table:
    """Each run's last summary, where that is what they are judged by."""
    runs = [row.run for row in comparison.rows]
    if comparison.is_fleet or not any(run.first.log for run in runs):
        return [], []
    return ["Last summary", *(run.name for run in runs)], [
        [key.replace("_", " ").capitalize(), *(total_of(run.first, key) for run in runs)]
        for key in ("step", *SUMMARY_KEYS)
    ]


def figures_table(comparison: Comparison) -> Table:
    base, others = comparison.base, comparison.in_detail()
    heading = ["Figure", base.name, *(text for row in others for text in (row.run.name, "Ratio"))]
    lines = []
    for each in comparison.quantities():
        line = [f"{each.name}, {each.unit}", shown(base.values.get(each), ".4g")]
        for row in others:
            line += [shown(row.run.values.get(each), ".4g"), shown(row.ratios.get(each), ".3f")]
        lines.append(line)
    return heading, lines


def unlike_facts(runs: Sequence[Run]) -> list[str]:
    """A log's silence on the build and the machine is no difference."""
    reported = differing([run.facts for run in runs if not run.first.is_log])
    logged = {name for run in runs if run.first.is_log for name, text in run.facts.items() if text}
    return [name for name in differing([run.facts for run in runs]) if name in {*reported, *logged}]


def differences_table(comparison: Comparison) -> Table:
    runs = [row.run for row in comparison.rows]
    names = [name for name in unlike_facts(runs) if name != "Label"]
    if not comparison.is_fleet:
        return ["Differs in", *(run.name for run in runs)], [
            [name, *(run.facts.get(name, "") for run in runs)] for name in names
        ]
    lines = []
    for name in filter("Host".__ne__, names):
        holders = defaultdict(list)
        for run in runs:
            holders[run.facts.get(name, "")].append(run.name)
        usual, *rest = sorted(holders, key=lambda text: -len(holders[text]))
        lines += [[name, usual, text, listed(holders[text])] for text in rest]
    return ["Differs in", "Usually", "But", "On"], lines


def digests_apart(run: Run) -> tuple[list[str], list[str]]:
    """The states', and the tracers'."""
    states = {each.report["digest"] for each in run.repeats}
    tracers = {tracer_digest_of(each.report) for each in run.repeats}
    return sorted(filter(None, states)), sorted(filter(None, tracers))


def comparison_csv(comparison: Comparison) -> str:
    def numbers(spread: Spread | None) -> tuple[object, ...]:
        return (spread.median, spread.least, spread.most, spread.count) if spread else (None,) * 4

    facts = list(dict.fromkeys(name for row in comparison.rows for name in row.run.facts))
    heading = [
        *["run", "region", "unit", "median", "min", "max", "repeats"],
        *["ratio", "ratio_min", "ratio_max", "digest", "answer", "note"],
        *(name.lower().replace(" ", "_").replace("-", "") for name in facts),
        *["verdict", "last_run", "tracer_digest"],
    ]

    def lines_of(row: Row) -> list[list[object]]:
        run = row.run
        states, tracers = map(" ".join, digests_apart(run))
        # Scripts get the report's own name for the arithmetic, and not the page's words.
        values = run.facts | {"Arithmetic": run.first.arithmetic}
        ending = [states, row.answer, row.obstacle, *map(values.get, facts)]
        has_kernels = row.findings or len(comparison.rows) <= MOST_RUNS_BY_KERNEL
        return [
            [
                *[run.name, each.name, each.unit, *numbers(run.values.get(each))],
                *[*numbers(row.ratios.get(each))[:3], *ending, row.verdict, run.date, tracers],
            ]
            # A failed run has no figures, but keeps a line.
            for each in (run.values if has_kernels and run.values else [TOTAL])
        ]

    return as_csv(heading, (line for row in comparison.rows for line in lines_of(row)))


def comparison_json(comparison: Comparison) -> str:
    base = comparison.base
    document = {
        "format": 1,
        "passed": comparison.exit_code == 0,
        "verdict": comparison.verdict(),
        "limit_percent": comparison.limit,
        "baseline": {
            "name": base.name,
            "wall_seconds": base.seconds if base.values else None,
            "digest": None if base.is_disputed else base.reference.report["digest"],
            "arithmetic": base.reference.arithmetic,
        },
        "findings": [dataclasses.asdict(each) for each in comparison.findings],
        "runs": [
            {
                "name": row.run.name,
                "hosts": list(filter(None, row.run.first.hosts)),
                "arithmetic": row.run.first.arithmetic,
                "answer": row.answer,
                "digits": row.run.first.log.digits if row.run.first.log else None,
                "verdict": row.verdict,
                "date": row.run.date,
                "wall_seconds": [each.seconds for each in row.run.repeats],
                "ratio": row.ratio if row.ratios else None,
                "digests": digests_apart(row.run)[0],
                "tracer_digests": digests_apart(row.run)[1],
                "reports": [each.path for each in row.run.repeats],
            }
            for row in comparison.worst_first()
        ],
        "notes": comparison.cautions + comparison.notes,
    }
    return json.dumps(document, indent=1) + "\n"
