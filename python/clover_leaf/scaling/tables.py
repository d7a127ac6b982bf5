"""A scaling study as tables of text, for the terminal and the page."""

from dataclasses import dataclass

from clover_leaf.scaling.metrics import Row, Study

Table = tuple[list[str], list[list[str]]]


@dataclass(frozen=True)
class Column:
    key: str
    heading: str
    form: str
    meaning: str


COLUMNS = [
    Column("coverage", "Coverage %", ".1f", "the region's share of the run"),
    Column("max_thread_seconds", "Max thread s", ".4f", "the most that any one thread spent in it"),
    Column("wall_seconds", "Wall s", ".4f", "its mean time over threads and ranks"),
    Column(
        "deviation_seconds",
        "Deviation s",
        ".4f",
        "the standard deviation over threads; for the whole run, over repeats",
    ),
    Column("gflops", "GFLOP/s", ".1f", "counted operations over wall time"),
    Column(
        "balanced_speed_up", "If balanced", ".2f", "its speed-up if all threads had the same load"
    ),
    Column(
        "efficiency",
        "Efficiency",
        ".2f",
        "core-seconds for each cell and step in the series' first run, over those in this one",
    ),
    Column(
        "potential_speed_up",
        "Potential %",
        ".1f",
        "coverage x (1 - efficiency): the share of the run that perfect scaling would save",
    ),
]


WHOLE_RUN_COLUMNS = [
    *COLUMNS,
    Column("speed_up", "Speed-up", ".2f", "over the series' first run; scaled, in a weak study"),
    Column("figure_of_merit", "Cell-steps/s", ".4g", "the figure of merit"),
    Column("repeats", "Repeats", ".0f", "the runs of which this is the median"),
]


def formatted(row: Row, columns: list[Column]) -> list[str]:
    values = [(getattr(row, column.key), column.form) for column in columns]
    return ["" if value is None else f"{value:{form}}" for value, form in values]


def kernel_table(study: Study, point: Row) -> Table:
    return ["Region", *(column.heading for column in COLUMNS)], [
        [row.region, *formatted(row, COLUMNS)] for row in study.at(point)
    ]


def whole_run_table(study: Study) -> Table:
    return ["Ranks x threads", *(column.heading for column in WHOLE_RUN_COLUMNS)], [
        [study.title_of(point), *formatted(point, WHOLE_RUN_COLUMNS)] for point in study.points()
    ]


def communication_table(study: Study) -> Table:
    heading = ["Ranks x threads", "Nodes", "Cells", "Grid", "Halos s", "Halos %", "Waiting s"]
    return [*heading, "Reduction s", "Reduction %"], [
        [
            study.title_of(point),
            str(point.nodes or ""),
            f"{point.x_cells} x {point.y_cells}",
            cost.decomposition,
            f"{cost.halo_seconds:.4f}",
            f"{cost.halo_percent:.1f}",
            f"{cost.wait_seconds:.4f}",
            f"{cost.reduction_seconds:.4f}",
            f"{cost.reduction_percent:.1f}",
        ]
        for point, cost in zip(study.points(), study.communication, strict=True)
    ]
