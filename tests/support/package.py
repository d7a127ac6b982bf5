"""The checkout's Python package and examples, for scripts that run outside pytest too."""

import os
import sys
from importlib import import_module

from .running import ROOT

os.environ.setdefault("OMP_WAIT_POLICY", "passive")
sys.path[1:1] = [str(ROOT / "python"), str(ROOT / "examples")]

clover_leaf, kelvin_helmholtz, rayleigh_taylor, vortex = map(
    import_module, ["clover_leaf", "kelvin_helmholtz", "rayleigh_taylor", "vortex"]
)
