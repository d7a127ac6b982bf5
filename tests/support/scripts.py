"""Runs a script that uses the Python package, in a process or on ranks of its own."""

import sys

from .running import ROOT, output_of

GAS = "*clover\nstate 1 density=1 energy=1\nx_cells=24 y_cells=16 "
ENDLESS = GAS + "end_time=1e30 end_step=2000000000"


def python(script, **options):
    return output_of(sys.executable, "-c", script, **{"PYTHONPATH": ROOT / "python"} | options)
