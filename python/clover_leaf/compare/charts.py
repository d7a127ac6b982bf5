"""The pictures of a comparison's page, in HTML and CSS alone."""

from collections import Counter

from clover_leaf.compare.metrics import Comparison
from clover_leaf.compare.runs import SECONDS, TOTAL, Quantity, Run
from clover_leaf.reporting.common import counted
from clover_leaf.reporting.markup import element, escape

COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#777777"]
STYLE = """
.bars { display: grid; grid-template-columns: max-content 1fr; gap: 0.4em 1em; margin: 1em 0;
        align-items: center }
.track { position: relative; height: 11px; margin: 1px 0 }
.track b, .track i { position: absolute }
.track b { height: 100% }
.track i { top: 5px; height: 1px; background: #000 }
.key { border-left: 1em solid; padding: 0 1.2em 0 0.4em }
.histogram { position: relative; height: 120px; margin: 2em 2.5em; border-bottom: 1px solid #222 }
.histogram > * { position: absolute; bottom: 0 }
.histogram b { min-height: 5px; background: #0072b2 }
.histogram b.over { background: #b00020 }
.histogram i { height: 100%; border-left: 1px dashed #222 }
.histogram span { bottom: -1.6em; transform: translateX(-50%); white-space: nowrap }
.histogram span.above { bottom: 100% }
"""
BINS = 60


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


def time_charts(comparison: Comparison) -> list[str]:
    runs = [row.run for row in comparison.rows if not row.obstacle]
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


def histogram(comparison: Comparison) -> list[str]:
    """Of how much slower than the baseline each run is. No bin straddles the limit."""
    lags = [100 * (row.ratio - 1) for row in comparison.rows if not row.obstacle]
    if len(lags) < 2:
        return []
    limit = comparison.limit
    least, most = min(*lags, 0), max(*lags, limit)
    width = (most - least or 1) / BINS
    # Bin 0 is the first over the limit.
    counts = Counter(-int((limit - lag) // width) - 1 for lag in lags)
    tallest = max(counts.values())

    def at(lag: float) -> str:
        return f"left: {100 * (lag - least + width) / (width * (BINS + 2)):.2f}%"

    parts = [
        f'<b class="{"over" * (place >= 0)}" title="{counted(count, "run")}"'
        f' style="{at(limit + place * width)}; width: {95 / (BINS + 2):.2f}%;'
        f' height: {100 * count / tallest:.1f}%"></b>'
        for place, count in counts.items()
    ]
    parts.append(f'<i style="{at(limit)}"></i>')
    parts.append(f'<span class="above" style="{at(limit)}">limit, {limit:g} %</span>')
    ends = [lag for lag in (least, most) if abs(lag) > 5 * width]
    parts += [f'<span style="{at(lag)}">{lag:+.1f} %</span>' for lag in ends]
    parts.append(f'<span style="{at(0)}">0</span>')
    caption = (
        f"How much slower than {comparison.base.name} each run is."
        f" The tallest bar is {counted(tallest, 'run')}."
    )
    return [f'<div class="histogram">{"".join(parts)}</div>', element("p", caption)]
