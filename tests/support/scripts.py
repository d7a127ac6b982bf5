"""Runs a script that uses the Python package, in a process or on ranks of its own."""

import subprocess
import sys

from .running import ROOT, command, environment

GAS = "*clover\nstate 1 density=1 energy=1\nx_cells=24 y_cells=16 "
ENDLESS = GAS + "end_time=1e30 end_step=2000000000"


def python(script, ranks=1, folder=None, **env):
    done = subprocess.run(
        command("-c", script, ranks=ranks, binary=sys.executable),
        env=environment(**{"threads": 2, "PYTHONPATH": ROOT / "python"} | env),
        cwd=folder,
        capture_output=True,
        text=True,
        timeout=60,
        check=False,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout
