"""What the benchmarks take from the checkout and its package."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "python"))

from clover_leaf.reporting.common import BenchmarkError, command_of, exit_code_of, print_table

__all__ = ["ROOT", "BenchmarkError", "command_of", "exit_code_of", "print_table"]

ROOT = Path(__file__).resolve().parent.parent
