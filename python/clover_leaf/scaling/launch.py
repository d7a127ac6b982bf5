"""Starts ranks and threads, each on a core of its own."""

import os
import shlex
from pathlib import Path

from clover_leaf.reporting.common import output_of

OPEN_MPI_PINNING = "--map-by slot:PE={threads} --bind-to core"
# By what the launcher calls itself. Each gives a rank as many cores as it has threads.
PINNING = {
    "srun": "--cpus-per-task {threads} --cpu-bind cores",
    "Open MPI": OPEN_MPI_PINNING,
    "OpenRTE": OPEN_MPI_PINNING,  # its mpiexec, up to version 4
    "HYDRA": "-bind-to core:{threads}",
}
# srun inherits a job's --export=NONE, which would drop the OpenMP settings that we give a run.
SRUN_EXPORTS_ALL = {"SLURM_EXPORT_ENV": "ALL", "SRUN_EXPORT_ENV": "ALL"}
CPUS = Path("/sys/devices/system/cpu")


def cores_here() -> int:
    """Those that this process may use. A core's hardware threads count as one."""

    def core_of(cpu: int) -> str:
        siblings = CPUS / f"cpu{cpu}/topology/thread_siblings_list"
        return siblings.read_text() if siblings.is_file() else str(cpu)

    return len({core_of(cpu) for cpu in os.sched_getaffinity(0)})


def can_pin(launcher: str | None, ranks: int, threads: int) -> bool:
    """Pinning more threads than cores would stack them, but a named launcher may have more."""
    room = len(os.sched_getaffinity(0)) if ranks == 1 else cores_here()
    return launcher is not None or ranks * threads <= room


def launch_words(launcher: str | None, ranks: int, threads: int, pins: bool) -> list[str]:
    if launcher is None and ranks == 1:
        return []
    template = launcher or "mpirun"
    if "{ranks}" not in template:
        program = shlex.split(template)[0]
        identity = "srun" if Path(program).name == "srun" else output_of([program, "--version"])
        pinning = next((flags for name, flags in PINNING.items() if name in identity), "")
        template += " -n {ranks} " + (pinning if pins else "")
    return shlex.split(template.replace("{ranks}", str(ranks)).replace("{threads}", str(threads)))


def thread_settings(threads: int, pins: bool) -> dict[str, str]:
    """For a run's environment. The user's own choices stand, but for the count."""
    wanted = (
        {"OMP_PROC_BIND": "close", "OMP_PLACES": "cores"}
        if pins
        else {"OMP_WAIT_POLICY": "passive"}
    )
    chosen = {name: os.environ.get(name, value) for name, value in wanted.items()}
    return chosen | {"OMP_NUM_THREADS": str(threads)} | SRUN_EXPORTS_ALL
