"""A comparison as one self-contained page."""

from clover_leaf.compare.metrics import SECONDS, TOTAL, Comparison, Quantity, Run
from clover_leaf.compare.tables import LEGEND, differences_table, figures_table, summary_table
from clover_leaf.reporting.markup import definitions, element, escape, page, table
from clover_leaf.reporting.reports import differing

COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#777777"]
STYLE = """
.bars { display: grid; grid-template-columns: max-content 1fr; gap: 0.4em 1em; margin: 1em 0;
        align-items: center }
.track { position: relative; height: 11px; margin: 1px 0 }
.track b, .track i { position: absolute }
.track b { height: 100% }
.track i { top: 5px; height: 1px; background: #000 }
.key { border-left: 1em solid; padding: 0 1.2em 0 0.4em }
"""


def colour_of(place: int) -> str:
    return COLOURS[place % len(COLOURS)]


def bars(runs: list[Run], quantities: list[Quantity]) -> str:
    """A bar to each median, and a line over the repeats, all to one scale."""
    longest = max(
        run.values[each].most for run in runs for each in quantities if each in run.values
    )

    def length(seconds: float) -> str:
        return f"{100 * seconds / (longest or 1):.2f}%"

    def track(place: int, run: Run, quantity: Quantity) -> str:
        spread = run.values.get(quantity)
        if spread is None:
            return '<div class="track"></div>'
        return (
            f'<div class="track" title="{escape(run.name)}: {spread.median:.4g} s">'
            f'<b style="width: {length(spread.median)}; background: {colour_of(place)}"></b>'
            f'<i style="left: {length(spread.least)}; width: {length(spread.most - spread.least)}">'
            "</i></div>"
        )

    lines = [
        element("div", quantity.name)
        + f"<div>{''.join(track(place, run, quantity) for place, run in enumerate(runs))}</div>"
        for quantity in quantities
    ]
    scale = element("p", f"The full width is {longest:.4g} s.")
    return f'<div class="bars">{"".join(lines)}</div>{scale}'


def chart(comparison: Comparison) -> list[str]:
    runs = [run for run in comparison.runs if not run.obstacle]
    if len(runs) < 2:
        return []
    keys = "".join(
        f'<span class="key" style="border-color: {colour_of(place)}">{escape(run.name)}</span>'
        for place, run in enumerate(runs)
    )
    kernels = [
        quantity
        for quantity in comparison.quantities()
        if quantity.unit == SECONDS
        and quantity != TOTAL
        and any(quantity in run.values for run in runs)
    ]
    charts = [bars(runs, quantities) for quantities in ([TOTAL], kernels) if quantities]
    return [element("h2", "Time"), f"<p>{keys}</p>", *charts]


def page_of(comparison: Comparison) -> str:
    runs = comparison.runs
    unlike = differing([run.facts for run in runs])
    heading, differences = differences_table(comparison)
    parts = [
        *(element("p", note, "note") for note in comparison.notes),
        table(*summary_table(comparison), "words"),
        element("p", LEGEND),
        element("h2", "What differs"),
        table(heading, differences, "words")
        if differences
        else element("p", "Nothing that the reports record of the build and the machine."),
        *chart(comparison),
        element("h2", "The total and each kernel"),
        table(*figures_table(comparison), "totalled"),
        element("h2", "What is the same"),
        definitions({name: text for name, text in runs[0].facts.items() if name not in unlike}),
        element("h2", "The reports"),
        definitions({run.name: ", ".join(run.paths) for run in runs}),
    ]
    return page("Runs of clover_leaf compared", parts, STYLE)
