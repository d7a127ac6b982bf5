"""Runs a deck on every node of a Slurm partition or list, and names the slow and the wrong."""

import argparse
import os
import re
import shlex
import signal
import tempfile
import time
from pathlib import Path

from clover_leaf.accepting.slurm import Node, cancel, find_nodes, submit, wait_for
from clover_leaf.compare.command import OUTPUTS, USUAL_LIMIT, Order, compare_files, percentage
from clover_leaf.reporting.common import (
    BenchmarkError,
    command_of,
    complain,
    exit_code_of,
    installed_binary,
    output_of,
    printable,
)
from clover_leaf.reporting.outputs import withdraw
from clover_leaf.scaling.command import (
    INTERRUPTED,
    command_line,
    count,
    parse_with_solver_options,
)
from clover_leaf.scaling.launch import launch_words, thread_settings

EPILOG = """Options after -- go to clover_leaf. Exit codes: 0 every node passed; 1 one is slow or
wrong; 2 bad input, or a node failed or left no report."""
# No text of the user's goes in a directive or a comment, where quotes would not hold it.
SCRIPT = """\
#!/bin/bash
{exports}
status=0
for repeat in $(seq {repeats}); do
  name={folder}/$SLURMD_NODENAME-$repeat
  {command} --quiet --out="$name.log" --json="$name.json" || status=$?
done
exit $status
"""


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, epilog=EPILOG)
    add = parser.add_argument
    add("deck", metavar="DECK")
    add("-p", "--partition", metavar="NAME", help="every node of this partition")
    add("-w", "--nodelist", metavar="LIST", help="these nodes, such as node[01-40]")
    add("--ranks", type=count, default=1, metavar="N", help="on each node (default: 1)")
    add("--threads", type=count, metavar="N", help="default: a rank's share of the node's cores")
    add("--repeats", type=count, default=3, metavar="N", help="default: 3")
    add(
        "--fail-slower",
        type=percentage,
        default=USUAL_LIMIT,
        metavar="PERCENT",
        help=f"how much slower than the median a node may be (default: {USUAL_LIMIT:g})",
    )
    add("--wait", type=count, default=60, metavar="MINUTES", help="for the jobs (default: 60)")
    add("--sbatch", type=command_line, metavar="OPTIONS", help='such as --sbatch="--time 10"')
    add("--launcher", type=command_line, default="srun", help="as clover-scale's (default: srun)")
    add("--out", type=Path, default=Path("accept"), metavar="DIR", help="default: accept")
    add("--binary", default=installed_binary())
    add("--no-check", action="store_true", help="do not try the deck with the binary here")
    options = parse_with_solver_options(parser)
    if not (options.partition or options.nodelist):
        parser.error("needs --partition or --nodelist")
    return options


def script_for(options: argparse.Namespace, solver: list[str], folder: Path, threads: int) -> Path:
    script = folder / f"{options.ranks}x{threads}.sh"
    if not script.exists():
        variables = thread_settings(threads, pins=True).items()
        text = SCRIPT.format(
            exports="\n".join(f"export {name}={shlex.quote(text)}" for name, text in variables),
            repeats=options.repeats,
            folder=shlex.quote(str(folder)),
            command=shlex.join(
                launch_words(options.launcher, options.ranks, threads, True) + solver
            ),
        )
        script.write_bytes(os.fsencode(text))
    return script


def threads_on(node: Node, options: argparse.Namespace) -> int:
    return int(options.threads or max(node.cores // options.ranks, 1))


def run_on(
    nodes: list[Node], options: argparse.Namespace, solver: list[str], folder: Path
) -> dict[Node, str]:
    """Returns why each node may have left no report."""
    excuses = {node: f"it is {node.state}" for node in nodes if not node.is_in_service}
    node_of: dict[str, Node] = {}
    jobs: set[str] = set()
    try:
        for node in (node for node in nodes if node.is_in_service):
            threads = threads_on(node, options)
            script = script_for(options, solver, folder, threads)
            try:
                job = submit(
                    node, script, options.ranks, threads, shlex.split(options.sbatch or "")
                )
            except BenchmarkError as error:
                excuses[node] = " ".join(str(error).splitlines()[1:]) or str(error)
            else:
                jobs.add(job)
                node_of[job] = node
        wait_for(jobs, 60 * options.wait)
    finally:
        cancel(jobs)
    for job, node in node_of.items():
        late = f"job {job} had not ended after --wait {options.wait}"
        excuses[node] = late if job in jobs else f"see {folder / node.name}.out"
    return excuses


def accept(options: argparse.Namespace) -> int:
    solver = [*command_of(options.binary), options.deck, *options.solver_options]
    withdraw(options.out, OUTPUTS, solver + [word.split("=")[-1] for word in solver])
    if not options.no_check:
        plan = output_of([*solver, "--check", f"--ranks={options.ranks}"])
        # A doubt about the deck or about --expect would otherwise show only after every job.
        for warning in re.findall(r"(?m)^ Warning: (.*)", plan):
            complain(f"warning: {warning}")
    nodes = find_nodes(options.partition, options.nodelist)
    if len(nodes) < 2:
        raise BenchmarkError(f"{nodes[0].name} needs another node to be compared with")
    options.out.mkdir(parents=True, exist_ok=True)
    # A new one each time, so that no earlier report can stand in for a node that now fails.
    folder = options.out / Path(tempfile.mkdtemp("", time.strftime("%F-%H%M-"), options.out)).name
    folder.chmod(options.out.stat().st_mode)
    print(printable(f"The reports and logs of {len(nodes)} nodes go in {folder}"))
    excuses = run_on(nodes, options, solver, folder)

    orders: dict[str, Order] = {}
    for node in nodes:
        reports = [str(folder / f"{node.name}-{k + 1}.json") for k in range(options.repeats)]
        lacking = [path for path in reports if not os.path.exists(path)]
        order = Order(node.name, options.ranks, threads_on(node, options), excuses[node])
        orders |= {path: order for path in reports if path not in lacking[1:]}
    return compare_files(
        list(orders), {}, options.out, True, options.fail_slower, orders, options.binary
    )


def main() -> int:
    options = parse_options()
    for each in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(each) != signal.SIG_IGN:
            signal.signal(each, signal.default_int_handler)
    try:
        return exit_code_of(lambda: accept(options))
    except KeyboardInterrupt:
        complain("interrupted; the jobs are cancelled, and the finished reports kept")
        return INTERRUPTED
