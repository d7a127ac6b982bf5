"""Puts clover_leaf's JSON reports side by side: the total, each kernel, and what differs."""

import argparse
import re
import sys
from pathlib import Path

from clover_leaf.compare.metrics import TOTAL, Comparison, compare
from clover_leaf.compare.page import page_of
from clover_leaf.compare.tables import (
    LEGEND,
    differences_table,
    figures_table,
    summary_table,
    write_comparison_csv,
)
from clover_leaf.reporting.common import BenchmarkError, print_table, printable
from clover_leaf.reporting.reports import Json, is_peaks, load

EPILOG = """Reports with the same label, problem, build, machine, back end, schedule, ranks and
threads are repeats of one run. Exit codes: 0 done; 1 with --fail-slower, a run is slower or has
another answer; 2 bad input or, with --fail-slower, a run that failed or is of another problem."""


def percentage(text: str) -> float:
    if not re.fullmatch(r"(\d+\.?\d*|\.\d+)%?", text):
        raise argparse.ArgumentTypeError(f"needs a percentage such as 5, not {text!r}")
    return float(text.rstrip("%"))


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, epilog=EPILOG)
    parser.add_argument(
        "reports", nargs="+", metavar="JSON", help="from --json; ratios are to the first one's run"
    )
    parser.add_argument(
        "--out",
        type=Path,
        default=Path("compare"),
        metavar="DIR",
        help="for compare.csv and report.html (default: compare)",
    )
    parser.add_argument(
        "--fail-slower",
        type=percentage,
        metavar="PERCENT",
        help="exit 1 if a run's median wall time is more than this above the first run's",
    )
    return parser.parse_intermixed_args()


def read_reports(paths: list[str]) -> list[tuple[str, Json]]:
    # `base.json *.json` names a file twice, which does not make it a repeat.
    distinct: dict[Path, str] = {}
    for path in paths:
        distinct.setdefault(Path(path).resolve(), path)
    chosen = list(distinct.values()) if len(distinct) > 1 else paths
    files = [(path, load(path, "a report from clover_leaf --json")) for path in chosen]
    # A scaling study keeps its peaks beside its runs.
    files = [(path, document) for path, document in files if not is_peaks(document)]
    if len(files) < 2:
        raise BenchmarkError("a comparison needs the reports of at least two runs")
    return files


def show(comparison: Comparison) -> None:
    for make_table in (summary_table, differences_table, figures_table):
        heading, rows = make_table(comparison)
        if rows:
            print_table(heading, rows)
    for line in [LEGEND, *comparison.notes]:
        print(printable(line))


def complain(message: str) -> None:
    print(printable(f"{Path(sys.argv[0]).name}: {message}"), file=sys.stderr)


def judge(comparison: Comparison, allowed_percent: float) -> int:
    first = comparison.runs[0]
    code = 0
    for run in comparison.runs:
        if run.obstacle:
            complain(f"{run.name} cannot be judged: {run.obstacle}")
            code = 2
        if run.is_wrong:
            complain(f"{run.name} has another answer to the same problem: {run.answer}")
            code = max(code, 1)
        # Rounded, so that a run exactly on the limit does not fail by its last bit.
        slowing = round(100 * (run.ratios[TOTAL].median - 1), 9) if run.ratios else 0
        if slowing > allowed_percent:
            complain(f"{run.name} is {slowing:.1f} % slower than {first.name}")
            code = max(code, 1)
    if code == 0:
        print(printable(f"No run is more than {allowed_percent:g} % slower than {first.name}."))
    return code


def main() -> int:
    options = parse_options()
    try:
        comparison = compare(read_reports(options.reports))
        options.out.mkdir(parents=True, exist_ok=True)
        write_comparison_csv(comparison, options.out / "compare.csv")
        (options.out / "report.html").write_text(page_of(comparison), encoding="utf-8")
        show(comparison)
    except (BenchmarkError, OSError) as error:
        complain(str(error))
        return 2
    print(printable(f"The report is {options.out / 'report.html'}"), flush=True)
    return 0 if options.fail_slower is None else judge(comparison, options.fail_slower)
