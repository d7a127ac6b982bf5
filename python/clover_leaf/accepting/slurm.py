"""Asks Slurm for its nodes, gives each a job, and waits for them."""

import contextlib
import os
import re
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from clover_leaf.reporting.common import BenchmarkError, output_of

# States in which a node starts no job until someone sees to it. A star is for one that is silent.
OUT_OF_SERVICE = re.compile(r"^(down|drain|fail|future|inval|unknown)|\*$")
LONGEST_PAUSE_SECONDS = 30
# A user's defaults for these would hide nodes and jobs from us, or make sbatch wait or multiply.
HABITS = re.compile(r"S(INFO|QUEUE|CANCEL|CONTROL)_.*|SBATCH_(WAIT|ARRAY_INX)")


@dataclass(frozen=True, eq=False)
class Node:
    name: str
    state: str
    partitions: list[str]
    cores: int  # that a job may use

    @property
    def is_in_service(self) -> bool:
        return not OUT_OF_SERVICE.search(self.state)


def ask(command: list[str]) -> str:
    kept = {name: value for name, value in os.environ.items() if not HABITS.fullmatch(name)}
    return output_of(command, kept)


def node_details() -> dict[str, dict[str, str]]:
    records = re.split(r"(?m)^NodeName=", ask(["scontrol", "--all", "show", "node"]))[1:]
    return {text.split()[0]: dict(re.findall(r"\s(\w+)=(\d+)\b", text)) for text in records}


def cores_for_jobs(cores: int, details: dict[str, str]) -> int:
    """Less those of CoreSpecCount or CpuSpecList. CPUEfctv covers both, but came in Slurm 22.05."""
    if "CPUEfctv" in details:
        return cores * int(details["CPUEfctv"]) // int(details["CPUTot"])
    return cores - int(details.get("CoreSpecCount", 0))


def find_nodes(partition: str | None, nodelist: str | None) -> list[Node]:
    command = ["sinfo", "--noheader", "--Node", "--format=%N %T %R %X %Y"]
    # A hidden partition shows only by name or under --all, and sinfo refuses the two together.
    command += [f"--partition={partition}" if partition else "--all"]
    command += [f"--nodes={nodelist}"] if nodelist else []
    nodes: dict[str, Node] = {}
    details = node_details()
    for line in ask(command).splitlines():
        name, state, its_partition, sockets, cores = line.split()
        usable = cores_for_jobs(int(sockets) * int(cores), details.get(name, {}))
        node = nodes.setdefault(name, Node(name, state, [], usable))
        node.partitions.append(its_partition)
    # sinfo passes over a name that it does not know.
    for name in ask(["scontrol", "show", "hostnames", nodelist]).split() if nodelist else []:
        if name not in nodes:
            raise BenchmarkError(f"{partition or 'Slurm'} has no node {name}")
    if not nodes:
        raise BenchmarkError(f"Slurm has no nodes in {partition or nodelist}")
    return list(nodes.values())


def submit(node: Node, script: Path, ranks: int, threads: int, options: Sequence[str]) -> str:
    """Returns the job's number. The user's `options` overrule ours."""
    # To sbatch, a % in this path starts a pattern.
    output = str(script.with_name(f"{node.name}.out")).replace("%", "%%")

    def submit_to(partitions: str) -> str:
        command = [
            *["sbatch", "--parsable", "--job-name=clover-accept", f"--output={output}"],
            *["--no-requeue", f"--partition={partitions}", f"--nodelist={node.name}", "--nodes=1"],
            *[f"--ntasks={ranks}", f"--cpus-per-task={threads}", "--threads-per-core=1"],
            *["--exclusive", "--mem=0", *options, str(script)],
        ]
        return ask(command).strip().split(";")[0]

    # Slurm picks the partition that can start the job. But under EnforcePartLimits=ALL it refuses
    # the whole list if one of them would, so each is then tried alone.
    *choices, last = dict.fromkeys([",".join(node.partitions), *node.partitions])
    for partitions in choices:
        with contextlib.suppress(BenchmarkError):
            return submit_to(partitions)
    return submit_to(last)


def unfinished(jobs: set[str]) -> set[str]:
    command = ["squeue", "--noheader", "--all", f"--user={os.getuid()}", "--format=%A"]
    try:
        return jobs & set(ask(command).split())
    except BenchmarkError as error:
        # A busy controller times out now and then, which is no reason to give the jobs up.
        print(error, file=sys.stderr)
        return jobs


def wait_for(jobs: set[str], seconds: float) -> None:
    """Takes each job out of the set as it ends, until none is left or the time is up."""
    started, told = time.monotonic(), 0
    while jobs:
        jobs &= unfinished(jobs)
        waited = time.monotonic() - started
        if not jobs or waited >= seconds:
            return
        if len(jobs) != told:
            print(f"waiting for {(told := len(jobs))} of the nodes", file=sys.stderr)
        time.sleep(min(1 + waited / 10, LONGEST_PAUSE_SECONDS, seconds - waited))


def cancel(jobs: set[str]) -> None:
    if jobs:
        ask(["scancel", *sorted(jobs)])
