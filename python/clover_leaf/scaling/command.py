"""Measures how each kernel scales with ranks and threads, and writes a report."""

import argparse
import dataclasses
import json
import os
import re
import shlex
import signal
import sys
from pathlib import Path

from clover_leaf.reporting.common import (
    BenchmarkError,
    command_of,
    complain,
    exit_code_of,
    installed_binary,
    print_table,
    printable,
)
from clover_leaf.reporting.outputs import as_csv, withdraw, write_whole
from clover_leaf.scaling.launch import cores_here
from clover_leaf.scaling.metrics import Row, Study, study_of
from clover_leaf.scaling.page import page_of
from clover_leaf.scaling.plan import Plan, Point, RunFolder
from clover_leaf.scaling.runs import load_for_study, measure
from clover_leaf.scaling.slurm import print_next_steps, write_scripts
from clover_leaf.scaling.tables import communication_table, kernel_table

INTERRUPTED = 130
OUTPUTS = {
    "scaling.csv": b"^region,ranks,threads,",
    "scaling.json": rb'^{\s+("format": 1,\s+)?"weak": ',
    "report.html": b"<title>(Weak|Strong) scaling of clover_leaf<",
}


def counts(text: str) -> list[int]:
    if not re.fullmatch(r"[1-9]\d*(,[1-9]\d*)*", text):
        raise argparse.ArgumentTypeError(f"needs counts such as 1,2,4, not {text!r}")
    return sorted({int(count) for count in text.split(",")})


def count(text: str) -> int:
    if not re.fullmatch(r"[1-9]\d*", text):
        raise argparse.ArgumentTypeError(f"needs a count such as 3, not {text!r}")
    return int(text)


def command_line(text: str) -> str:
    try:
        if shlex.split(text):
            return text
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"cannot read {text!r}: {error}") from error
    raise argparse.ArgumentTypeError("needs a command")


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="Options after -- go to clover_leaf. The same command resumes an interrupted study.",
    )
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("deck", nargs="?", metavar="DECK")
    source.add_argument(
        "--from",
        dest="reports",
        nargs="+",
        metavar="JSON",
        help="reports of runs with --profile, and perhaps the output of --peaks",
    )
    add = parser.add_argument
    add("--ranks", type=counts, default=[1], metavar="1,2", help="default: 1")
    add(
        "--threads",
        type=counts,
        metavar="1,2,4",
        help="default: up to this machine's cores; but 1 with several ranks, or with --slurm",
    )
    add("--out", type=Path, default=Path("scaling"), metavar="DIR", help="default: scaling")
    add("--repeats", type=count, default=3, metavar="N", help="default: 3")
    add("--weak", action="store_true", help="repeat the deck along x and y as the cores grow")
    add("--fresh", action="store_true", help="discard this study's finished runs")
    add(
        "--launcher",
        type=command_line,
        help="such as srun; or a command with {ranks} and {threads} in it",
    )
    add("--binary", default=installed_binary())
    add = parser.add_argument_group("batch jobs").add_argument
    add("--slurm", action="store_true", help="write a script for each point, and run nothing")
    add("--cores-per-node", type=count, metavar="N", help="how many a job may use on each node")
    add("--no-check", action="store_true", help="do not try the deck with the binary here")
    return parser


def parse_with_solver_options(parser: argparse.ArgumentParser) -> argparse.Namespace:
    split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    options = parser.parse_args(sys.argv[1:split])
    options.solver_options = sys.argv[split + 1 :]
    return options


def parse_options() -> argparse.Namespace:
    parser = make_parser()
    options = parse_with_solver_options(parser)
    if options.reports and (options.slurm or options.fresh):
        parser.error("--from makes no runs, so it takes neither --slurm nor --fresh")
    if options.slurm and not options.cores_per_node:
        parser.error("--slurm needs --cores-per-node")
    if not options.slurm and (options.cores_per_node or options.no_check):
        parser.error("--cores-per-node and --no-check are for --slurm")
    if options.weak and "--replicate" in (word.split("=")[0] for word in options.solver_options):
        parser.error("--weak sets --replicate itself")
    return options


def plan_of(options: argparse.Namespace) -> Plan:
    if not Path(options.deck).is_file():
        raise BenchmarkError(f"there is no deck {options.deck}")
    # A login node's cores say nothing of the compute nodes', and ranks need the cores themselves.
    most = 1 if options.slurm or options.ranks != [1] else cores_here()
    powers = sorted({min(1 << k, most) for k in range(most.bit_length() + 1)})
    return Plan(
        binary=command_of(options.binary),
        deck=options.deck,
        solver_options=options.solver_options,
        launcher=options.launcher or ("srun" if options.slurm else None),
        points=[Point(r, t) for r in options.ranks for t in options.threads or powers],
        repeats=options.repeats,
        weak=options.weak,
        cores_per_node=options.cores_per_node,
    )


def write_report(study: Study, folder: Path) -> None:
    try:
        from clover_leaf.scaling.plots import pictures_of
    except ImportError as error:
        pictures = []
        study.notes.append(f"The page has no plots, for they need matplotlib: {error}.")
    else:
        pictures = pictures_of(study)
    heading = [field.name for field in dataclasses.fields(Row)]
    texts = [
        as_csv(heading, map(dataclasses.astuple, study.rows)),
        json.dumps({"format": 1} | dataclasses.asdict(study), indent=1) + "\n",
        page_of(study, pictures),
    ]
    write_whole(folder, dict(zip(OUTPUTS, map(str.encode, texts), strict=True)))
    for note in study.notes:
        print(printable(note), end="\n\n")
    for point in study.points():
        print(printable(f"Ranks x threads: {study.title_of(point)}"), end="\n\n")
        print_table(*kernel_table(study, point))
    if study.has_several_ranks():
        print_table(*communication_table(study))
    print(printable(f"The report is {folder / 'report.html'}"))


def carry_out(options: argparse.Namespace) -> int:
    if options.reports:
        paths = {os.path.realpath(path): path for path in options.reports}.values()
        withdraw(options.out, OUTPUTS, paths)
        documents = [load_for_study(path) for path in paths]
        write_report(study_of(documents, options.weak), options.out)
        return 0
    plan = plan_of(options)
    withdraw(options.out, OUTPUTS, plan.solver() + [word.split("=")[-1] for word in plan.solver()])
    folder = RunFolder(options.out, plan)
    if options.fresh:
        folder.forget_runs()
    if options.slurm:
        waiting = write_scripts(plan, folder, options.cores_per_node, not options.no_check)
        print_next_steps(plan, folder, waiting)
    else:
        write_report(study_of(measure(plan, folder), options.weak), options.out)
    return 0


def main() -> int:
    options = parse_options()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return exit_code_of(lambda: carry_out(options))
    except KeyboardInterrupt:
        complain("interrupted; the finished runs are kept, and the same command resumes")
        return INTERRUPTED
