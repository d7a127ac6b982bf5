"""A scaling study as one self-contained page."""

from clover_leaf.reporting.common import listed
from clover_leaf.reporting.markup import definitions, element, page, table
from clover_leaf.reporting.reports import differing, platform_of, promise_of
from clover_leaf.scaling.metrics import Study
from clover_leaf.scaling.tables import (
    WHOLE_RUN_COLUMNS,
    communication_table,
    kernel_table,
    whole_run_table,
)

COMMUNICATION = (
    "Means over ranks. Halos are packing, waiting and unpacking. Waiting and the reduction include"
    " the time lost to a slower rank."
)


def facts_of(study: Study) -> dict[str, str]:
    run = study.run
    answer = (
        "the same in every run of each mesh" if study.weak else f"{study.digests[0]}, in every run"
    )
    promises = {promise_of(series.run) for series in study.series}
    if None in promises:
        answer = "a build that is not exact is judged by its kinetic energy, and agrees"
    elif len(promises) > 1:
        answer = "the same within each arithmetic; between them, the kinetic energies agree"
    platforms = [platform_of(series.run) for series in study.series]
    shared = {name: text for name, text in platforms[0].items() if name not in differing(platforms)}
    mesh = f"{run['x_cells']} x {run['y_cells']} cells" + " in the first run" * study.weak
    facts = {
        "Deck": f"{run['deck']}, {mesh}",
        "Digest": answer,
        "Date": " to ".join(study.dates),
        **shared,
        "Host": listed(study.hosts, 8),
    }
    return {name: text for name, text in facts.items() if text}


def series_table(study: Study) -> str:
    platforms = [platform_of(series.run) for series in study.series]
    rows = [[name, *(each.get(name, "") for each in platforms)] for name in differing(platforms)]
    return table(["Series", *(series.name for series in study.series)], rows, "words")


def page_of(study: Study, pictures: list[str]) -> str:
    parts = [definitions(facts_of(study)), *(element("p", note, "note") for note in study.notes)]
    if len(study.series) > 1:
        parts.append(series_table(study))
    parts += [
        f'<div class="plots">{"".join(pictures)}</div>',
        element("h2", "The whole run"),
        table(*whole_run_table(study)),
    ]
    if study.has_several_ranks():
        parts += [
            element("h2", "Halos and the reduction"),
            table(*communication_table(study)),
            element("p", COMMUNICATION),
        ]
    for point in study.points():
        parts += [
            element("h2", f"By kernel, at {study.title_of(point)}"),
            table(*kernel_table(study, point), "totalled"),
        ]
    parts += [
        element("h2", "The columns"),
        definitions({column.heading: column.meaning for column in WHOLE_RUN_COLUMNS}),
    ]
    return page(f"{'Weak' if study.weak else 'Strong'} scaling of clover_leaf", parts)
