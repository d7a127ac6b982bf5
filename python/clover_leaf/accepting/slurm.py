"""Asks Slurm for its nodes, gives each a job, and waits for them."""

import os
import re
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from clover_leaf.reporting.common import BenchmarkError
from clover_leaf.scaling.launch import output_of

# States in which a node starts no job until someone sees to it. A star is for one that is silent.
OUT_OF_SERVICE = re.compile(r"^(down|drain|fail|future|inval|unknown)|\*$")
LONGEST_PAUSE_SECONDS = 30


@dataclass(frozen=True, eq=False)
class Node:
    name: str
    state: str
    partitions: list[str]
    cores: int

    @property
    def is_in_service(self) -> bool:
        return not OUT_OF_SERVICE.search(self.state)


def find_nodes(partition: str | None, nodelist: str | None) -> list[Node]:
    command = ["sinfo", "--noheader", "--Node", "--format=%N %T %R %X %Y"]
    command += [f"--partition={partition}"] if partition else []
    command += [f"--nodes={nodelist}"] if nodelist else []
    nodes: dict[str, Node] = {}
    for line in output_of(command).splitlines():
        name, state, its_partition, sockets, cores = line.split()
        node = nodes.setdefault(name, Node(name, state, [], int(sockets) * int(cores)))
        node.partitions.append(its_partition)
    # sinfo passes over a name that it does not know.
    for name in output_of(["scontrol", "show", "hostnames", nodelist]).split() if nodelist else []:
        if name not in nodes:
            raise BenchmarkError(f"{partition or 'Slurm'} has no node {name}")
    if not nodes:
        raise BenchmarkError(f"Slurm has no nodes in {partition or nodelist}")
    return list(nodes.values())


def submit(node: Node, script: Path, ranks: int, threads: int, options: Sequence[str]) -> str:
    """Returns the job's number. The user's `options` overrule ours."""
    # To sbatch, a % in this path starts a pattern.
    output = str(script.with_name(f"{node.name}.out")).replace("%", "%%")
    command = [
        *["sbatch", "--parsable", "--job-name=clover-accept", f"--output={output}", "--no-requeue"],
        *[f"--partition={','.join(node.partitions)}", f"--nodelist={node.name}", "--nodes=1"],
        *[f"--ntasks={ranks}", f"--cpus-per-task={threads}", "--threads-per-core=1"],
        *["--exclusive", "--mem=0", *options, str(script)],
    ]
    return output_of(command).strip().split(";")[0]


def unfinished(jobs: set[str]) -> set[str]:
    command = ["squeue", "--noheader", "--all", f"--user={os.getuid()}", "--format=%A"]
    try:
        return jobs & set(output_of(command).split())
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
        output_of(["scancel", *sorted(jobs)])
