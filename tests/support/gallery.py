"""The textbook problems in decks/."""

from dataclasses import dataclass

import numpy as np

from .fields import run_for_fields
from .pictured import pictured
from .running import ROOT, settings

GALLERY = ["sod_open", "noh", "blast_waves", "sedov", "riemann_2d", "kelvin_helmholtz"]
GALLERY += ["rayleigh_taylor", "periodic_waves", "shear_layer", "jet", "shock_bubble"]
GALLERY += ["spherical_blast", "mach_disk", "vortex_ring"]


@dataclass
class Outcome:
    report: dict
    settings: dict
    time: float
    x: np.ndarray  # of the cells' centres
    density: np.ndarray
    energy: np.ndarray
    xvel: np.ndarray
    yvel: np.ndarray
    tracers: np.ndarray  # a row of id, x and y for each

    def shown(self, field):
        """As a picture has it, so on both sides of any axis of symmetry."""
        return pictured(field, vars(self), self.settings)

    def drift(self, key):
        return self.report["final"][key] / self.report["summaries"][0][key] - 1


def run_gallery_deck(name, changes=None, **options):
    arguments = [ROOT / f"decks/{name}.in", "--strict", *settings(**changes or {})]
    report, fields = run_for_fields(*arguments, **options)
    used = report["run"]["settings"]
    nodes = np.linspace(used["xmin"], used["xmax"], used["x_cells"] + 1)
    arrays = [(nodes[1:] + nodes[:-1]) / 2]
    arrays += [np.array(fields[field]) for field in ("density", "energy", "xvel", "yvel")]
    arrays.append(np.reshape(fields.get("tracers", []), (-1, 3)))
    return Outcome(report, used, report["final"]["time"], *arrays)
