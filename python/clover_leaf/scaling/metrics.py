"""From the solver's JSON reports to the figures of a scaling study."""

import json
import statistics
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from clover_leaf.reporting.common import BenchmarkError, listed
from clover_leaf.reporting.loading import is_peaks
from clover_leaf.reporting.reports import (
    EXACT,
    OLD_SCHEME,
    WHOLE_RUN,
    Json,
    arithmetic_of,
    cell_steps,
    differing,
    digest_of,
    has_old_scheme,
    hosts_of,
    leaf_regions,
    made_distinct,
    marked,
    merit_of,
    platform_of,
    scheme_of,
    text_of,
)
from clover_leaf.reporting.starvation import is_starved, starved_share
from clover_leaf.scaling.agreement import check_agreement, check_copies


@dataclass(frozen=True)
class Row:
    """One region, at one count of ranks and threads, in the run of median wall time."""

    region: str
    ranks: int
    threads: int
    oversubscribed: bool
    coverage: float
    max_thread_seconds: float
    wall_seconds: float
    deviation_seconds: float
    gflops: float
    gigabytes_per_second: float
    balanced_speed_up: float
    speed_up: float | None  # None if short of cores, or for a region that the base run lacks
    efficiency: float | None
    potential_speed_up: float | None
    series: str
    repeats: int
    nodes: int | None
    x_cells: int
    y_cells: int
    starved: bool  # in every repeat
    figure_of_merit: float | None  # the whole run's
    # What was measured, so that a line of the CSV file stands alone.
    host: str
    date: str
    deck: str
    digest: str
    device: str
    scheme: str
    arithmetic: str
    backend: str
    schedule: str
    commit: str
    compiler: str
    flags: str
    mpi: str

    @property
    def cores(self) -> int:
        return self.ranks * self.threads

    @property
    def label(self) -> str:
        marks = " (oversubscribed)" * self.oversubscribed + " (starved)" * self.starved
        return f"{self.ranks} x {self.threads}{marks}"


@dataclass(frozen=True)
class Communication:
    """What a point's ranks spent on each other, as a mean over ranks."""

    series: str
    ranks: int
    threads: int
    decomposition: str
    halo_seconds: float
    halo_percent: float
    wait_seconds: float
    reduction_seconds: float
    reduction_percent: float


@dataclass(frozen=True)
class Series:
    """The runs of one label, build, machine, back end and schedule."""

    name: str
    run: Json  # its base run's set-up
    peaks: Json | None


@dataclass(frozen=True)
class Study:
    weak: bool
    run: Json  # this and the peaks are the first series'
    digests: list[str]
    peaks: Json | None
    rows: list[Row]
    series: list[Series]
    communication: list[Communication]  # in the order of the points
    notes: list[str]  # those that cast doubt on the times come first
    hosts: list[str]
    dates: list[str]  # of the first run and the last

    def points(self, series: Series | None = None) -> list[Row]:
        return [
            row
            for row in self.rows
            if row.region == WHOLE_RUN and (series is None or row.series == series.name)
        ]

    def plotted(self, series: Series | None = None) -> list[Row]:
        return [point for point in self.points(series) if not point.starved]

    def at(self, point: Row) -> list[Row]:
        place = point.series, point.ranks, point.threads
        return [row for row in self.rows if (row.series, row.ranks, row.threads) == place]

    def names_series(self) -> bool:
        """A lone series goes without saying, if it is exact."""
        return len(self.series) > 1 or arithmetic_of(self.run) != EXACT

    def title_of(self, point: Row) -> str:
        return point.label + f", {point.series}" * self.names_series()

    def has_several_ranks(self) -> bool:
        return any(point.ranks > 1 for point in self.points())


def regions_of(report: Json) -> dict[str, Json]:
    """The whole run, and then the regions that hold no others."""
    whole = report["profile"][0] | {"exclusive": report["profile"][0]["inclusive"]}
    return {WHOLE_RUN: whole} | leaf_regions(report)


def cores_of(report: Json) -> int:
    return int(report["run"]["ranks"] * report["run"]["threads"])


def lacks_cores(report: Json) -> bool:
    """Its time is not that of as many cores as it has threads."""
    return bool(report["run"]["machine"]["oversubscribed"]) or is_starved(report)


def cost(report: Json, name: str) -> float:
    """Core-seconds for each cell and step. Its ratio is the efficiency, strong or weak."""
    region = regions_of(report).get(name)
    return (
        float(region["exclusive"]["avg"] * cores_of(report) / cell_steps(report)) if region else 0.0
    )


def row_of(name: str, repeats: list[Json], base: Json, series: str) -> Row:
    report = median_run(repeats)
    run, regions = report["run"], regions_of(report)
    region, whole = regions[name], regions[WHOLE_RUN]["exclusive"]["avg"]
    seconds = region["exclusive"]["avg"]
    most = max(region["thread"]["max"], region["exclusive"]["max"])
    deviation, balanced = region["thread_deviation"], most / seconds if seconds else 1.0
    if name == WHOLE_RUN:
        deviation = statistics.pstdev(repeat["wall_seconds"] for repeat in repeats)
        # Waiting is how imbalance shows in a whole run.
        waits = [regions[wait]["exclusive"] for wait in ("wait", "reduction") if wait in regions]
        idle = sum(wait["avg"] - wait["min"] for wait in waits)
        idle += regions["barrier"]["exclusive"]["avg"] if "barrier" in regions else 0
        balanced = whole / (whole - idle)
    has_ratio = cost(base, name) and seconds and not lacks_cores(report)
    efficiency = cost(base, name) / cost(report, name) if has_ratio else None
    coverage = 100 * seconds / whole
    return Row(
        region=name,
        ranks=run["ranks"],
        threads=run["threads"],
        oversubscribed=run["machine"]["oversubscribed"],
        coverage=coverage,
        max_thread_seconds=most,
        wall_seconds=seconds,
        deviation_seconds=deviation,
        gflops=1e-9 * region["flops"] / seconds if seconds else 0.0,
        gigabytes_per_second=1e-9 * region["bytes"] / seconds if seconds else 0.0,
        balanced_speed_up=balanced,
        speed_up=None if efficiency is None else efficiency * cores_of(report) / cores_of(base),
        efficiency=efficiency,
        potential_speed_up=None if efficiency is None else coverage * (1 - efficiency),
        series=series,
        repeats=len(repeats),
        nodes=run.get("nodes"),
        x_cells=run["x_cells"],
        y_cells=run["y_cells"],
        starved=is_starved(report),
        figure_of_merit=merit_of(report) if name == WHOLE_RUN else None,
        host=listed(hosts_of(report)),
        date=text_of(run.get("started")),
        deck=run["deck"],
        digest=digest_of(report),
        device=run["machine"]["device"],
        scheme=scheme_of(run),
        arithmetic=arithmetic_of(run),
        backend=run["backend"],
        schedule=run["schedule"],
        commit=text_of(run["build"].get("commit")),
        compiler=text_of(run["build"].get("compiler")),
        flags=text_of(run["build"].get("flags")),
        mpi=text_of(run["build"].get("mpi")),
    )


def median_run(repeats: list[Json]) -> Json:
    return sorted(repeats, key=lambda report: report["wall_seconds"])[(len(repeats) - 1) // 2]


def communication_of(report: Json, series: str) -> Communication:
    seconds = defaultdict(float, {r["name"]: r["inclusive"]["avg"] for r in report["profile"]})
    whole = report["profile"][0]["inclusive"]["avg"]
    # Reflecting at the walls is part of an exchange, but one rank would do it too.
    halos = max(seconds["halo"] - seconds["walls"], 0.0)
    return Communication(
        series=series,
        ranks=report["run"]["ranks"],
        threads=report["run"]["threads"],
        decomposition=text_of(report["run"].get("decomposition")),
        halo_seconds=halos,
        halo_percent=100 * halos / whole,
        wait_seconds=seconds["wait"],
        reduction_seconds=seconds["reduction"],
        reduction_percent=100 * seconds["reduction"] / whole,
    )


def series_of(reports: list[Json]) -> dict[str, list[Json]]:
    """Each is named by its label, or else by what sets it apart."""
    groups = defaultdict(list)
    for report in reports:
        groups[json.dumps(platform_of(report["run"]), sort_keys=True)].append(report)
    platforms = [platform_of(group[0]["run"]) for group in groups.values()]
    kinds = [(each.get("Label"), each["Arithmetic"]) for each in platforms]
    names = []
    for own, kind, group in zip(platforms, kinds, groups.values(), strict=True):
        namesakes = [each for each, its in zip(platforms, kinds, strict=True) if its == kind]
        marks = [own[name] for name in differing(namesakes) if own.get(name)][:2]
        words = [own.get("Label"), *(textwrap.shorten(mark, 32, placeholder="…") for mark in marks)]
        names.append(marked(", ".join(filter(None, words)) or own["Back end"], group[0]["run"]))
    return dict(zip(made_distinct(names), groups.values(), strict=True))


def points_of(reports: list[Json]) -> list[list[Json]]:
    """The repeats at each count of ranks and threads, from the fewest cores up."""
    by_shape = defaultdict(list)
    for report in reports:
        by_shape[cores_of(report), report["run"]["ranks"]].append(report)
    for (cores, ranks), repeats in by_shape.items():
        for key in ("x_cells", "y_cells", "nodes", "decomposition"):
            if len({text_of(report["run"].get(key)) for report in repeats}) > 1:
                raise BenchmarkError(
                    f"the runs at {ranks} x {cores // ranks} differ in {key}, so they are not"
                    " repeats; give each kind its own --label"
                )
    return [by_shape[shape] for shape in sorted(by_shape)]


def without_starved(repeats: list[Json]) -> list[Json]:
    """A point that has no others keeps them, for the tables."""
    return [report for report in repeats if not is_starved(report)] or repeats


def notes_on_cores(points: list[list[Json]], series: str) -> Iterator[str]:
    for repeats in points:
        run = repeats[0]["run"]
        if median_run(without_starved(repeats))["run"]["machine"]["oversubscribed"]:
            yield (
                f"Oversubscribed: {run['ranks']} x {run['threads']}{series} had more threads than"
                " cores, so that point has no speed-up or efficiency."
            )
        if shares := [share for share in map(starved_share, repeats) if share is not None]:
            yield (
                f"Starved: {len(shares)} of {len(repeats)} runs at {run['ranks']} x"
                f" {run['threads']}{series} had a CPU for as little as {100 * min(shares):.0f} % of"
                " the time, and are left out of the curves. Run them again on an idle machine."
            )


def peaks_for(run: Json, documents: list[Json]) -> Json | None:
    fitting = [d for d in documents if is_peaks(d) and d["device"] == run["machine"]["device"]]
    return max(fitting, key=lambda peaks: peaks["ranks"] * peaks["threads"], default=None)


def study_of(documents: list[Json], weak: bool) -> Study:
    reports = [document for document in documents if not is_peaks(document)]
    check_agreement(reports, weak)
    series, notes = [], [check_copies(reports)] if weak else []
    cautions: list[str] = []
    rows: list[Row] = []
    communication: list[Communication] = []
    groups = series_of(reports)
    for name, members in groups.items():
        points = points_of(members)
        cautions += notes_on_cores(points, f", {name}," * (len(groups) > 1))
        points = [without_starved(repeats) for repeats in points]
        base = min(map(median_run, points), key=lacks_cores)
        series.append(Series(name, base["run"], peaks_for(base["run"], documents)))
        for repeats in points:
            median = median_run(repeats)
            rows += [row_of(region, repeats, base, name) for region in regions_of(median)]
            communication.append(communication_of(median, name))
        meshes = {(each["run"]["x_cells"], each["run"]["y_cells"]) for each in members}
        if weak and len(points) > 1 and len(meshes) == 1 and cores_of(median) > cores_of(base):
            notes.append(f"The mesh of {name} does not grow, so that series is not a weak one.")
    if len(series) > 1:
        unlike = ", ".join(differing([platform_of(each.run) for each in series]))
        notes.append(
            f"The runs form {len(series)} series, which differ in: {unlike}."
            " Each one's speed-up and efficiency are against its own first run."
        )
    if any(has_old_scheme(report["run"]) for report in reports):
        notes.append(f"The study has runs of {OLD_SCHEME}.")
    dates = sorted(filter(None, (report["run"].get("started") for report in reports)))
    return Study(
        weak=weak,
        run=series[0].run,
        digests=sorted({digest_of(report) for report in reports}),
        peaks=series[0].peaks,
        rows=rows,
        series=series,
        communication=communication,
        notes=cautions + notes,
        hosts=sorted({host for report in reports for host in hosts_of(report)}),
        dates=sorted({*dates[:1], *dates[-1:]}),
    )
