"""Finds what make built for the package: one build for any CPU, and perhaps a quicker one."""

import os
import signal
import subprocess
import sys
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
NATIVE = PACKAGE / "native"


def best_build() -> Path:
    probe = NATIVE / "fits_cpu"
    fits = probe.is_file() and subprocess.run([probe], capture_output=True).returncode == 0
    return NATIVE if fits else PACKAGE


def start_program() -> None:
    """The `clover_leaf` command. It becomes the program, without the signals Python ignores."""
    for ignored in signal.SIGPIPE, signal.SIGXFSZ:
        signal.signal(ignored, signal.SIG_DFL)
    program = best_build() / "clover_leaf"
    # An editable install has the checkout's.
    os.execv(program if program.is_file() else PACKAGE.parents[1] / "clover_leaf", sys.argv)
