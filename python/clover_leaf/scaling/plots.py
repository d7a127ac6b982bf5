"""The plots of a scaling study."""

import base64
import io
import warnings
from collections import defaultdict
from collections.abc import Callable
from functools import partial

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from clover_leaf.reporting.common import counted, printable
from clover_leaf.reporting.markup import escape
from clover_leaf.reporting.reports import WHOLE_RUN
from clover_leaf.scaling.metrics import Row, Series, Study

LONGEST_NAME = 48


def as_text(name: str) -> str:
    """Matplotlib reads dollars as mathematics, and hides a label with a leading underscore."""
    text = printable(name if len(name) <= LONGEST_NAME else name[:LONGEST_NAME] + "…")
    return " " * text.startswith("_") + text.replace("$", r"\$")


def subtitle(study: Study, series: Series) -> str:
    return f"\n{as_text(series.name)}" if study.names_series() else ""


def colour_of(study: Study, region: str) -> tuple[float, float, float, float]:
    names = list(dict.fromkeys(row.region for row in study.rows if row.region != WHOLE_RUN))
    place = names.index(region)
    return matplotlib.colormaps["tab20"]((2 * place + place // 10) % 20)


def curves_of(study: Study) -> list[tuple[str, list[Row]]]:
    """The points that lines join, and each line's name."""
    curves = []
    for series in study.series:
        points = study.plotted(series)
        ranks, threads = {point.ranks for point in points}, {point.threads for point in points}
        lines = defaultdict(list)
        for point in points:
            if len(threads) <= len(ranks):
                lines[f"{counted(point.threads, 'thread')} a rank"].append(point)
            else:
                lines[counted(point.ranks, "rank")].append(point)
        # A study may fill a node with threads and then add ranks. That is one path.
        if len(lines) > 1 and len({point.cores for point in points}) == len(points):
            lines = defaultdict(list, {"measured": points})
        prefix = f"{as_text(series.name)}: " if study.names_series() else ""
        curves += [(prefix + name, line) for name, line in lines.items()]
    return curves


def label_cores(axes: Axes, study: Study) -> None:
    cores = sorted({point.cores for point in study.plotted()})
    axes.set_xscale("log", base=2)
    axes.set_xticks(cores, [str(count) for count in cores])
    axes.set_xticks([], minor=True)
    axes.set_xlabel("Ranks x threads")
    axes.legend(fontsize=8)


def plot_by_cores(axes: Axes, study: Study, value: Callable[[Row], float | None]) -> None:
    def draw(points: list[Row], style: str, label: str, size: int | None = None) -> None:
        known = [(point.cores, y) for point in points if (y := value(point)) is not None]
        if known:
            axes.plot(*zip(*known, strict=True), style, markersize=size, label=label)

    for name, line in curves_of(study):
        draw(line, "o-", name)
    draw([point for point in study.plotted() if point.oversubscribed], "kx", "oversubscribed", 12)
    label_cores(axes, study)


def plot_speed_up(axes: Axes, study: Study) -> None:
    most = max(point.cores for point in study.plotted())
    rated = [[point for point in study.plotted(each) if point.speed_up] for each in study.series]
    bases = {points[0].cores for points in rated if points}
    for place, least in enumerate(bases):
        label = None if place else "ideal"
        axes.plot([least, most], [1, most / least], ":", color="grey", label=label)
    plot_by_cores(axes, study, lambda row: row.speed_up)
    axes.set_yscale("log", base=2)
    axes.yaxis.set_major_formatter("{x:g}")
    axes.set_title("Scaled speed-up" if study.weak else "Speed-up")


def plot_efficiency(axes: Axes, study: Study) -> None:
    axes.axhline(1, linestyle=":", color="grey")
    plot_by_cores(axes, study, lambda row: row.efficiency)
    axes.set_ylim(bottom=0)
    axes.set_title("Efficiency")


def plot_wall_time(axes: Axes, study: Study) -> None:
    plot_by_cores(axes, study, lambda row: row.wall_seconds)
    axes.set(title="Wall time", ylabel="Seconds", yscale="log")


def plot_communication(axes: Axes, study: Study) -> None:
    costs = dict(zip(study.points(), study.communication, strict=True))
    for place, (name, line) in enumerate(curves_of(study)):
        cores, colour = [point.cores for point in line], f"C{place}"
        halos = [costs[point].halo_percent for point in line]
        reduction = [costs[point].reduction_percent for point in line]
        axes.plot(cores, halos, "o-", color=colour, label=f"{name}, halos")
        axes.plot(cores, reduction, "s--", color=colour, label=f"{name}, reduction")
    label_cores(axes, study)
    axes.set_ylim(bottom=0)
    axes.set(title="Halos and the reduction", ylabel="% of the run")


def plot_times(axes: Axes, study: Study, series: Series) -> None:
    shown = {}
    for point in study.plotted(series):
        bottom = 0.0
        name = f"{point.ranks}x{point.threads}{'*' * point.oversubscribed}"
        for row in study.at(point)[1:]:
            bar = axes.bar(
                name, row.wall_seconds, bottom=bottom, color=colour_of(study, row.region)
            )
            bottom += row.wall_seconds
            if row.coverage >= 1:
                shown[row.region] = bar
    axes.legend(
        list(shown.values())[::-1],
        [as_text(name) for name in shown][::-1],
        loc="center left",
        bbox_to_anchor=(1, 0.5),
        fontsize=8,
    )
    crowded = any(point.oversubscribed for point in study.plotted(series))
    axes.set(
        title="Time by kernel" + subtitle(study, series),
        xlabel="Ranks x threads" + " (* oversubscribed)" * crowded,
        ylabel="Seconds",
    )


def plot_roofline(axes: Axes, study: Study, series: Series) -> None:
    points = study.plotted(series)
    fitting = [point for point in points if not point.oversubscribed] or points
    shape = series.peaks and (series.peaks["ranks"], series.peaks["threads"])
    point = next((p for p in fitting if (p.ranks, p.threads) == shape), fitting[-1])
    # The CPU's fused kernels work from cache, so only the whole run meets this roof.
    is_in_cache = (series.run["backend"], series.run["schedule"]) == ("openmp", "fused")
    for row in study.at(point)[: 1 if is_in_cache else None]:
        if row.gflops > 0 and row.gigabytes_per_second > 0:
            is_whole = row.region == WHOLE_RUN
            colour = "black" if is_whole else colour_of(study, row.region)
            axes.loglog(
                row.gflops / row.gigabytes_per_second,
                row.gflops,
                "*" if is_whole else "o",
                markersize=12 if is_whole else 7,
                color=colour,
                label=as_text(row.region),
            )
    if series.peaks:
        bandwidth, peak = (
            1e-9 * series.peaks["bytes_per_second"],
            1e-9 * series.peaks["flops_per_second"],
        )
        intensities = [0.05, peak / bandwidth, 30]
        label = f"{bandwidth:.0f} GB/s, {peak:.0f} GFLOP/s"
        axes.loglog(
            intensities,
            [min(bandwidth * each, peak) for each in intensities],
            color="grey",
            label=label,
        )
    title = f"Roofline at {point.label}" + ("" if series.peaks else " (no peaks were given)")
    axes.set(title=title + subtitle(study, series), xlabel="Operations a byte", ylabel="GFLOP/s")
    axes.legend(fontsize=8, loc="lower right")


def picture(plot: Callable[[Axes, Study], None], study: Study) -> str:
    figure = Figure(figsize=(6, 4), layout="constrained")
    axes = figure.subplots()
    plot(axes, study)
    axes.spines[["top", "right"]].set_visible(False)
    svg = io.BytesIO()
    # The browser draws the text, so a label may have letters that matplotlib's font lacks.
    with matplotlib.rc_context({"svg.fonttype": "none"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(svg, format="svg")
    data = base64.b64encode(svg.getvalue()).decode()
    title = axes.get_title().partition("\n")[0]
    return f'<img alt="{escape(title)}" src="data:image/svg+xml;base64,{data}"/>'


def pictures_of(study: Study) -> list[str]:
    if not study.plotted():
        return []
    plots: list[Callable[[Axes, Study], None]] = []
    if any(point.speed_up for point in study.points()):
        plots += [plot_speed_up, plot_efficiency]
    if len(study.series) > 1:
        plots.append(plot_wall_time)
    if study.has_several_ranks():
        plots.append(plot_communication)
    for series in filter(study.plotted, study.series):
        plots += [partial(plot_times, series=series), partial(plot_roofline, series=series)]
    return [picture(plot, study) for plot in plots]
