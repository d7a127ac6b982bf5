"""A comparison as tables of text, for the terminal and the page; and as CSV."""

import dataclasses
from pathlib import Path

from clover_leaf.compare.metrics import TOTAL, Comparison, Spread
from clover_leaf.reporting.common import write_csv
from clover_leaf.reporting.reports import differing

Table = tuple[list[str], list[list[str]]]
LEGEND = (
    "Each figure is the median over repeats, then the least and the most. A ratio is a run's figure"
    " over the first run's, so a time's ratio above 1 is slower."
)


def shown(spread: Spread | None, form: str) -> str:
    if spread is None:
        return ""
    extent = f" ({spread.least:{form}} to {spread.most:{form}})" if spread.count > 1 else ""
    return f"{spread.median:{form}}{extent}"


def summary_table(comparison: Comparison) -> Table:
    return ["Run", "Repeats", "Wall s", "Ratio", "Digest", "Answer"], [
        [
            run.name,
            str(len(run.paths)),
            shown(run.values.get(TOTAL), ".4g"),
            shown(run.ratios.get(TOTAL), ".3f"),
            ", ".join(run.digests),
            run.answer,
        ]
        for run in comparison.runs
    ]


def figures_table(comparison: Comparison) -> Table:
    first, *others = comparison.runs
    heading = ["Figure", first.name, *(text for run in others for text in (run.name, "Ratio"))]
    rows = []
    for quantity in comparison.quantities():
        row = [f"{quantity.name}, {quantity.unit}", shown(first.values.get(quantity), ".4g")]
        for run in others:
            row += [shown(run.values.get(quantity), ".4g"), shown(run.ratios.get(quantity), ".3f")]
        rows.append(row)
    return heading, rows


def differences_table(comparison: Comparison) -> Table:
    runs = comparison.runs
    return ["Differs in", *(run.name for run in runs)], [
        [name, *(run.facts.get(name, "") for run in runs)]
        for name in differing([run.facts for run in runs])
        if name != "Label"
    ]


def write_comparison_csv(comparison: Comparison, path: Path) -> None:
    def numbers(spread: Spread | None) -> tuple[object, ...]:
        return dataclasses.astuple(spread) if spread else (None,) * 4

    facts = list(dict.fromkeys(name for run in comparison.runs for name in run.facts))
    heading = [
        *["run", "region", "unit", "median", "min", "max", "repeats"],
        *["ratio", "ratio_min", "ratio_max", "digest", "answer", "note"],
        *(name.lower().replace(" ", "_").replace("-", "") for name in facts),
    ]
    rows = [
        [
            *[run.name, quantity.name, quantity.unit],
            *numbers(run.values.get(quantity)),
            *numbers(run.ratios.get(quantity))[:3],
            *[" ".join(run.digests), run.answer, run.obstacle],
            *(run.facts.get(name) for name in facts),
        ]
        for run in comparison.runs
        # A failed run has no figures, but keeps a row.
        for quantity in run.values or [TOTAL]
    ]
    write_csv(path, heading, rows)
