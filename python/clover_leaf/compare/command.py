"""Sets JSON reports and any port's logs side by side, and names the slow and the wrong."""

import argparse
import gc
import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from clover_leaf.compare.findings import MISSING, SLOW, UNLIKE, UNREADABLE, Finding
from clover_leaf.compare.logs import is_log, read_log
from clover_leaf.compare.metrics import Comparison, compare
from clover_leaf.compare.own_logs import is_own_log, read_own_log
from clover_leaf.compare.page import page_of
from clover_leaf.compare.runs import Repeat
from clover_leaf.compare.tables import (
    comparison_csv,
    comparison_json,
    differences_table,
    figures_table,
    legend,
    source_of,
    summary_table,
    totals_table,
)
from clover_leaf.reporting.common import (
    BenchmarkError,
    complain,
    exit_code_of,
    installed_binary,
    print_table,
    printable,
)
from clover_leaf.reporting.loading import document_in, is_peaks
from clover_leaf.reporting.outputs import withdraw, write_whole
from clover_leaf.reporting.reports import Json, wrong_shape

EPILOG = """Reports with the same label, problem, build, hosts, back end, schedule, ranks and
threads are repeats of one run; logs are repeats only under one label. Exit codes: 0 done; 2 bad
input. With --by-host or --fail-slower: 1 a run has another answer; 2 a run failed or is of another
problem. With --fail-slower: 1 a run is slower."""
OUTPUTS = {
    "compare.csv": b"^run,region,unit,median,",
    "compare.json": rb'^{\s+"format": 1,\s+"passed": ',
    "report.html": b"<title>(Runs of clover_leaf compared|clover_leaf, host by host)<",
}
USUAL_LIMIT = 10.0
# The terminal gets every finding, but only this many lines of anything else.
MOST_LINES = 12


class Order(NamedTuple):
    """A run that was asked for."""

    host: str
    ranks: int
    threads: int
    excuse: str  # if it left no report


# By the path of the report.
Orders = Mapping[str, Order]
# By the real path of the file.
Labels = Mapping[str, str]


def percentage(text: str) -> float:
    if not re.fullmatch(r"(\d+\.?\d*|\.\d+)%?", text):
        raise argparse.ArgumentTypeError(f"needs a percentage such as 5, not {text!r}")
    return float(text.rstrip("%"))


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, epilog=EPILOG)
    add = parser.add_argument
    add(
        "reports",
        nargs="*",
        metavar="FILE",
        help="a report from --json, or any port's clover.out; the first's run is the baseline",
    )
    add(
        "--label",
        nargs="+",
        action="append",
        default=[],
        metavar=("NAME", "FILE"),
        help="also compare these files, after the others, as repeats of a run with this name",
    )
    add(
        "--by-host",
        action="store_true",
        help="take the hosts' median time and commonest digest as the baseline",
    )
    add(
        "--out",
        type=Path,
        default=Path("compare"),
        metavar="DIR",
        help=f"for {', '.join(OUTPUTS)} (default: compare)",
    )
    add(
        "--fail-slower",
        type=percentage,
        metavar="PERCENT",
        help="exit 1 if any host's median wall time is more than this above the baseline's"
        f" (without it, those over {USUAL_LIMIT:g} are only named)",
    )
    add("--binary", default=installed_binary(), help="the clover_leaf that reads a log's deck")
    options = parser.parse_intermixed_args()
    options.labels = {}
    for name, *paths in options.label:
        if not (name and paths):
            parser.error("--label needs a name, and then files")
        for path in paths:
            if options.labels.setdefault(os.path.realpath(path), name) != name:
                parser.error(f"{path} has two labels")
        # A pattern before --label may have named the file already.
        options.reports += [path for path in paths if path not in options.reports]
    if not options.reports:
        parser.error("needs files to compare")
    return options


def missing(path: str, order: Order | None) -> Finding:
    if not order:
        return Finding(MISSING, f"there is no {path}", [], "", [path], 2)
    text = f"{order.host} lacks a report: {order.excuse}"
    return Finding(MISSING, text, [order.host], "", [path], 2)


def read_file(path: str, label: str | None, binary: str) -> Repeat | None:
    def labelled(report: Json) -> Json:
        return report | {"run": report["run"] | {"label": label}} if label else report

    data = Path(path).read_bytes()
    text = data.decode(errors="replace")
    if is_log(text) and is_own_log(text):
        return Repeat(path, labelled(read_own_log(text, path, binary)), is_own_log=True)
    if is_log(text):
        log = read_log(text, path, binary)
        return Repeat(path, labelled(log.report), log)
    if text.strip() and not text.lstrip().startswith(("{", "[")):
        raise BenchmarkError(f'{path} is not JSON, and has no "Clover Version" line as a log has')
    document = document_in(data, path, "a report from clover_leaf --json")
    # A scaling study keeps its peaks beside its runs.
    return None if is_peaks(document) else Repeat(path, labelled(document))


def read_reports(
    paths: Sequence[str], labels: Labels, orders: Orders, binary: str
) -> tuple[list[Repeat], list[Finding]]:
    """Also gives a finding for each file that holds no report, or not the one that was ordered."""
    # `base.json *.json` names a file twice, which does not make it a repeat.
    distinct: dict[str, str] = {}
    for path in paths:
        distinct.setdefault(os.path.realpath(path), path)
    repeats, unread = [], []
    for path in distinct.values() if len(distinct) > 1 else paths:
        order = orders.get(path)
        try:
            repeat = read_file(path, labels.get(os.path.realpath(path)), binary)
        except FileNotFoundError:
            unread.append(missing(path, order))
        except (BenchmarkError, OSError) as error:
            unread.append(Finding(UNREADABLE, str(error), [], "", [path], 2))
        else:
            if repeat and order and (odd := wrong_shape(repeat.report, order.ranks, order.threads)):
                unread.append(Finding(UNLIKE, f"{order.host} {odd}", [order.host], "", [path], 2))
            elif repeat:
                repeats.append(repeat)
    return repeats, unread


def show(comparison: Comparison) -> None:
    for line in [*comparison.cautions, comparison.verdict()]:
        print(printable(line), end="\n\n")
    for each in comparison.findings:
        print(printable(f"{each.kind.upper()}: {each.text}. {source_of(each)}".rstrip()))
    print(end="\n" * bool(comparison.findings))
    rows = comparison.worst_first()
    differences = differences_table(comparison)
    tables = [
        summary_table(rows[:MOST_LINES]),
        totals_table(comparison),
        (differences[0], differences[1][: MOST_LINES if comparison.is_fleet else None]),
        figures_table(comparison) if comparison.in_detail() else ([], []),
    ]
    for heading, lines in tables:
        if lines:
            print_table(heading, lines)
    rest = [f"The page has all {len(rows)} runs."] * (len(rows) > MOST_LINES)
    for line in [legend(comparison), *comparison.notes, *rest]:
        print(printable(line))


def compare_files(
    paths: Sequence[str],
    labels: Labels,
    out: Path,
    by_host: bool,
    limit: float | None,
    orders: Orders,
    binary: str,
) -> int:
    withdraw(out, OUTPUTS, paths)
    # Reports hold no cycles, and the search for them would take as long as the reading.
    gc.disable()
    repeats, unread = read_reports(paths, labels, orders, binary)
    lacks_baseline = not by_host and any(each.reports == [paths[0]] for each in unread)
    if unread and (lacks_baseline or not repeats):
        for each in unread:
            complain(printable(each.text))
        return 2
    if len(repeats) + len(unread) < 2 and not (by_host and repeats and repeats[0].hosts[1:]):
        raise BenchmarkError("a comparison needs the reports of at least two runs")
    comparison = compare(repeats, unread, by_host, USUAL_LIMIT if limit is None else limit)
    texts = [write(comparison).encode() for write in (comparison_csv, comparison_json, page_of)]
    write_whole(out, dict(zip(OUTPUTS, texts, strict=True)))
    show(comparison)
    print(printable(f"The report is {out / 'report.html'}"))
    faults = [each for each in comparison.findings if each.exit_code]
    if limit is None:
        faults = [each for each in faults if each.kind != SLOW] if by_host else unread
    for each in faults[:MOST_LINES]:
        complain(printable(each.text))
    return max((each.exit_code for each in faults), default=0)


def main() -> int:
    options = parse_options()
    return exit_code_of(
        lambda: compare_files(
            options.reports,
            options.labels,
            options.out,
            options.by_host,
            options.fail_slower,
            {},
            options.binary,
        )
    )
