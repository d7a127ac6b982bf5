"""Problems on which a scheme can run to the end and still be wrong.

The program runs them, so CLOVER_BINARY can name another build to try.
"""

from functools import cache

import numpy as np

from .accurate import deck_of, deck_text
from .exact import behind_shock, riemann_problem
from .fields import run_for_fields
from .running import settings
from .shocks import Profile

STILL_GAS = {"density": 1, "pressure": 1 / 1.4}
# The gases of blocked_inlet.in, as density, velocity and pressure.
INLET_STREAM, INLET_BLOCK = (0.07, 3.619, 0.034), (4.847, 0.173, 0.5)


def rerun(name, **changes):
    """A deck of tests/accurate, until `end_time`."""
    return run_for_fields(deck_of(name), *settings(end_step=10**6, **changes))


def energy_gained_on_long_cells():
    first, *_, last = rerun("long_cells", end_time=0.03)[0]["summaries"]
    return last["total_energy"] / first["total_energy"] - 1


def atmosphere_speed():
    fields = rerun("atmosphere", end_time=200)[1]
    return np.hypot(fields["xvel"], fields["yvel"]).max()


def blocked_inlet_density():
    return rerun("blocked_inlet", x_cells=400, end_time=0.2)[1]["density"][0][0]


def exact_inlet_density():
    return riemann_problem(INLET_STREAM, INLET_BLOCK, 1.4)(0)


def density_of_shock(mach, keywords, *blemishes):
    """The shock runs along a tube of length 1, from x = 0.1 to 0.8."""
    shocked = dict(zip(["density", "xvel", "pressure"], behind_shock(mach), strict=True))
    shocked |= {"geometry": "rectangle", "xmin": -1, "xmax": 0.1, "ymin": -1, "ymax": 2}
    keywords = keywords | {"xmax": 1, "x_boundary": "inflow", "end_time": 0.7 / mach}
    deck = deck_text([STILL_GAS, shocked, *blemishes], keywords)
    return np.array(run_for_fields(deck=deck)[1]["density"])


@cache
def weak_shock(timestep_factor, mach=1.05, cells=400):
    keywords = {"x_cells": cells, "y_cells": 1, "ymax": 1 / cells}
    density = density_of_shock(mach, keywords | {"timestep_factor": timestep_factor})[0]
    places = (np.arange(cells) + 0.5) / cells
    return Profile(places, density, np.where(places < 0.8, behind_shock(mach)[0], 1))


def overshoot(timestep_factor):
    """Over the weak shock's jump in density. The start leaves a mark, which stays below x = 0.3."""
    shock = weak_shock(timestep_factor)
    return (shock.density[shock.places > 0.3].max() - shock.exact.max()) / np.ptp(shock.exact)


def stripes(mach=1.6, columns=400, rows=32):
    """The greatest relative spread of density across the tube, once a shock has met a speck."""
    speck = STILL_GAS | {"density": 1 + 1e-6, "geometry": "point"}
    speck |= {"xmin": 0.15 + 0.5 / columns, "ymin": (rows // 2 + 0.5) / columns}
    keywords = {"x_cells": columns, "y_cells": rows, "ymax": rows / columns}
    density = density_of_shock(mach, keywords, speck)
    return np.max(np.ptp(density, axis=0) / density.mean(axis=0))
