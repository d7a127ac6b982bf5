"""Writes a Slurm batch script for each point of a study."""

import math
import os
import re
import shlex

from clover_leaf.reporting.common import BenchmarkError, output_of, print_table, printable
from clover_leaf.reporting.outputs import write_whole
from clover_leaf.scaling.launch import thread_settings
from clover_leaf.scaling.plan import Plan, Point, RunFolder, tuning_variables
from clover_leaf.scaling.runs import is_finished

# No text of the user's goes in a directive or a comment, where quotes would not hold it.
SCRIPT = """\
#!/bin/bash
#SBATCH --job-name=clover-{point.name}
#SBATCH --output=clover-{point.name}-%j.out
#SBATCH --nodes={nodes}
#SBATCH --ntasks={point.ranks}
#SBATCH --cpus-per-task={point.threads}
#SBATCH --threads-per-core=1
#SBATCH --exclusive
#SBATCH --mem=0
# Give sbatch your site's own options, such as --account, --partition and --time.
set -eu
cd {start}
{exports}
# Under CR_Pack_Nodes, srun would otherwise fill the first nodes and leave the last ones empty.
export SLURM_DISTRIBUTION=block,NoPack
runs={runs}
job=${{SLURM_JOB_ID:-$$}}
# A run writes here, so one that fails leaves its report and its log.
drafts={drafts}
mkdir -p "$drafts"

# The job may wait long in the queue, and must not add another build's runs to this study.
check_unchanged() {{
  [ "$(sha256sum < "$1")" = "$2  -" ] && return
  printf '%s has changed since this script was written\\n' "$1" >&2
  exit 2
}}
check_inputs() {{
{checks}
}}

check_inputs
for name in {names}; do
  [ -s "$runs/$name.json" ] && continue
  {command} --out="$drafts/$name-$job.log" --json="$drafts/$name-$job.json"
  check_inputs
  mv "$drafts/$name-$job.json" "$runs/$name.json"
  rm -f "$drafts/$name-$job.log"
done
"""
PEAKS = """
if [ ! -s "$runs/{name}" ]; then
  {command} --peaks > "$drafts/peaks-$job.json"
  mv "$drafts/peaks-$job.json" "$runs/{name}"
fi
"""


def nodes_for(point: Point, cores_per_node: int) -> int:
    if point.threads > cores_per_node:
        raise BenchmarkError(
            f"a rank of {point.threads} threads does not fit on a node of {cores_per_node} cores"
        )
    return math.ceil(point.ranks / (cores_per_node // point.threads))


def memory_for(plan: Plan, point: Point) -> str:
    """Also finds a bad deck or option now, and not after the wait in the queue."""
    command = [*plan.solver(), *plan.growth(point), "--check", f"--ranks={point.ranks}"]
    try:
        output = output_of(command, dict(os.environ) | {"OMP_NUM_THREADS": str(point.threads)})
    except BenchmarkError as error:
        advice = "If the binary can run only on the compute nodes, add --no-check."
        raise BenchmarkError(f"{error}\n{advice}") from error
    found = re.search(r"(?m)^ Memory +([\d.]+ \w+)", output)
    return found[1] if found else ""


def script_for(plan: Plan, folder: RunFolder, point: Point, nodes: int) -> str:
    variables = tuning_variables() | thread_settings(point.threads, pins=True)
    return SCRIPT.format(
        point=point,
        nodes=nodes,
        start=shlex.quote(os.getcwd()),
        exports="\n".join(f"export {name}={shlex.quote(text)}" for name, text in variables.items()),
        runs=shlex.quote(str(folder.path)),
        drafts=shlex.quote(str(folder.drafts)),
        checks="\n".join(
            f"  check_unchanged {shlex.quote(path)} {checksum}"
            for path, checksum in folder.identity["sha256"].items()
        ),
        names=" ".join(path.stem for path in folder.reports(point)),
        command=shlex.join(plan.timed_command(point)),
    )


def write_scripts(plan: Plan, folder: RunFolder, cores_per_node: int, checks: bool) -> int:
    """Returns how many points still have runs to make."""
    nodes = {point: nodes_for(point, cores_per_node) for point in plan.points}
    memory = {point: memory_for(plan, point) if checks else "" for point in plan.points}
    largest = max(plan.points, key=lambda point: point.cores)
    # Otherwise the scripts of points that are no longer wanted would be submitted too.
    for script in folder.path.glob("[0-9]*x[0-9]*.sbatch"):
        script.unlink()
    rows, waiting = [], 0
    for point in plan.points:
        text, outputs = script_for(plan, folder, point, nodes[point]), folder.reports(point)
        if point == largest:
            outputs.append(folder.peaks(point))
            text += PEAKS.format(name=outputs[-1].name, command=shlex.join(plan.launched(point)))
        missing = [path for path in outputs if not is_finished(path)]
        for path in filter(os.path.lexists, missing):
            path.replace(folder.drafts / path.name)
        script = folder.short_path / f"{point.name}.sbatch"
        if missing:
            write_whole(folder.path, {script.name: os.fsencode(text)})
            waiting += 1
        state = str(script) if missing else "finished"
        rows.append([point.name, str(nodes[point]), memory[point], state])
    print_table(["Ranks x threads", "Nodes", "Memory a rank", "Script"], rows)
    return waiting


def print_next_steps(plan: Plan, folder: RunFolder, waiting: int) -> None:
    runs, out = (shlex.quote(str(path)) for path in (folder.short_path, folder.short_path.parent))
    if waiting:
        print(printable(f'Submit them:  for job in {runs}/*.sbatch; do sbatch "$job"; done'))
    weak = " --weak" * plan.weak
    print(printable(f"Then report:  clover-scale --from {runs}/*.json{weak} --out {out}"))
