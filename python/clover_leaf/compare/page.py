"""A comparison as one self-contained page, with the verdict at its top."""

from clover_leaf.compare import charts
from clover_leaf.compare.findings import Finding
from clover_leaf.compare.metrics import Comparison
from clover_leaf.compare.tables import (
    differences_table,
    figures_table,
    legend,
    source_of,
    summary_table,
    totals_table,
    unlike_facts,
)
from clover_leaf.reporting.markup import definitions, element, escape, page, table

STYLE = """
.good, .bad { font-size: 1.2em; font-weight: bold; padding: 0.6em 0.8em; border-left: 6px solid }
.good { border-color: #00794f; background: #e6f6ee }
.bad { border-color: #b00020; background: #fdeaea }
li { margin: 0.3em 0 } li small { color: #555 }
summary { cursor: pointer; margin: 0.6em 0 }
"""
# Any more are folded away.
MOST_LINES = 25
METHOD = (
    "Every run solves the same problem in gas dynamics. The digest is a checksum of the whole final"
    " state. Each arithmetic gives one digest on every sound machine, with any ranks and threads,"
    " so another digest is a wrong calculation, and not rounding. Wall time is the step loop's."
)


def folded(rest: str, count: int) -> str:
    return f"<details>{element('summary', f'{count} more')}{rest}</details>" if count > 0 else ""


def findings_list(findings: list[Finding]) -> str:
    items = [
        f"<li>{element('b', each.kind.capitalize())}: {escape(each.text)}."
        f" {element('small', source_of(each))}</li>"
        for each in findings
    ]
    first, rest = (f"<ul>{''.join(part)}</ul>" for part in (items[:MOST_LINES], items[MOST_LINES:]))
    return first + folded(rest, len(items) - MOST_LINES)


def runs_table(comparison: Comparison) -> str:
    heading, lines = summary_table(comparison.worst_first())
    rest = table(heading, lines[MOST_LINES:], "words")
    return table(heading, lines[:MOST_LINES], "words") + folded(rest, len(lines) - MOST_LINES)


def page_of(comparison: Comparison) -> str:
    runs, is_fleet = [row.run for row in comparison.rows], comparison.is_fleet
    unlike = unlike_facts(runs)
    facts = {name: text for run in runs for name, text in run.facts.items() if text}
    has_logs = any(run.first.is_log for run in runs)
    heading, differences = differences_table(comparison)
    totals = totals_table(comparison)
    parts = [
        *(element("p", caution, "note") for caution in comparison.cautions),
        element("p", comparison.verdict(), "bad" if comparison.exit_code else "good"),
        findings_list(comparison.findings),
        *(element("p", note, "note") for note in comparison.notes),
        *(charts.histogram(comparison) if is_fleet else []),
        runs_table(comparison),
        element("p", legend(comparison)),
        *([element("h2", "The answers"), table(*totals)] if totals[1] else []),
        element("h2", "What differs"),
        table(heading, differences, "words")
        if differences
        else element("p", "Nothing that the reports record of the build and the machine."),
        *([] if is_fleet else charts.time_charts(comparison)),
        element("h2", "The total and each kernel"),
        table(*figures_table(comparison), "totalled"),
        element("h2", "What is the same" + ", or only in the JSON reports" * has_logs),
        definitions({name: text for name, text in facts.items() if name not in unlike}),
    ]
    if is_fleet:
        parts += [element("h2", "The test"), element("p", METHOD)]
    else:
        paths = {run.name: ", ".join(each.path for each in run.repeats) for run in runs}
        parts += [element("h2", "The reports"), definitions(paths)]
    title = "Runs of clover_leaf compared" if comparison.base.run else "clover_leaf, host by host"
    return page(title, parts, STYLE + charts.STYLE)
