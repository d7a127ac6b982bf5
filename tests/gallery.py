"""Runs the gallery's problems, and draws their final density. `make gallery` calls this."""

import argparse
import os

import numpy as np
from matplotlib.figure import Figure
from support.exact import noh_density, sod_density
from support.gallery import GALLERY, run_gallery_deck
from support.package import vortex

EXACT = {"sod_open": sod_density, "noh": noh_density}
LOGARITHMIC = ["jet"]
LAYOUT = [
    ["sod_open"] * 2 + ["noh"] * 2 + ["blast_waves"] * 2,
    ["jet"] * 3 + ["shock_bubble"] * 3,
    ["sedov"] * 2 + ["riemann_2d"] * 2 + ["rayleigh_taylor"] * 2,
    ["kelvin_helmholtz"] * 2 + ["periodic_waves"] * 2 + ["rayleigh_taylor"] * 2,
    ["shear_layer"] * 4 + ["vortex"] * 2,
]


def draw_line(axes, name, outcome):
    axes.plot(outcome.x, outcome.density[0], ".-", markersize=3, linewidth=0.5, label="computed")
    if name in EXACT:
        exact = np.vectorize(EXACT[name], otypes=[float])(outcome.x, outcome.time)
        axes.plot(outcome.x, exact, "k", linewidth=1, label="exact")
        axes.legend()
    axes.set(xlabel="x", ylabel="Density")


def draw_plane(axes, name, outcome):
    extent = [outcome.settings[key] for key in ("xmin", "xmax", "ymin", "ymax")]
    norm = "log" if name in LOGARITHMIC else "linear"
    picture = axes.imshow(outcome.density, origin="lower", extent=extent, cmap="magma", norm=norm)
    axes.plot(*outcome.tracers.T[1:], ".", color="cyan", markersize=2, scalex=False, scaley=False)
    axes.figure.colorbar(picture, shrink=0.8)


def draw_vortex(axes):
    with vortex.drifted(256) as solver:
        picture = axes.imshow(
            solver["density"], origin="lower", extent=(-5, 5, -5, 5), cmap="magma"
        )
        exact = vortex.exact(solver, "density")
        axes.contour(*solver.coordinates("density"), exact, [0.6, 0.95], colors="c", linewidths=0.7)
        axes.set_title(f"vortex.py at t = {solver.time:.3g}, with exact contours")
    axes.figure.colorbar(picture, shrink=0.8)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--picture", required=True, metavar="FILE")
    path = parser.parse_args().picture
    figure = Figure(figsize=(13, 16), layout="constrained")
    panels = figure.subplot_mosaic(LAYOUT, height_ratios=[0.7, 0.9, 1, 1, 0.9])
    for name in GALLERY:
        print(f"decks/{name}.in", flush=True)
        outcome = run_gallery_deck(name, threads=os.environ.get("OMP_NUM_THREADS"), timeout=None)
        if np.ptp(outcome.density, axis=0).max() == 0:
            draw_line(panels[name], name, outcome)
        else:
            draw_plane(panels[name], name, outcome)
        panels[name].set_title(f"{name}.in at t = {outcome.time:.3g}")
    draw_vortex(panels["vortex"])
    figure.savefig(path, dpi=80)
    print(f"The pictures are in {path}")


if __name__ == "__main__":
    main()
