"""Runs the gallery's decks, and draws their final density. `make gallery` calls this."""

import argparse
import os

import numpy as np
from matplotlib.figure import Figure
from support.gallery import GALLERY, run_gallery_deck
from support.verification import noh_density, sod_solution

EXACT = {"sod_open": lambda x, time: sod_solution()((x - 0.5) / time), "noh": noh_density}
LAYOUT = [
    ["sod_open", "sod_open", "noh", "noh", "blast_waves", "blast_waves"],
    ["sedov", "sedov", "riemann_2d", "riemann_2d", "rayleigh_taylor", "rayleigh_taylor"],
    ["kelvin_helmholtz"] * 2 + ["periodic_waves"] * 2 + ["rayleigh_taylor"] * 2,
    ["shear_layer"] * 6,
]


def draw_line(axes, name, outcome):
    axes.plot(outcome.x, outcome.density[0], ".-", markersize=3, linewidth=0.5, label="computed")
    if name in EXACT:
        exact = np.vectorize(EXACT[name], otypes=[float])(outcome.x, outcome.time)
        axes.plot(outcome.x, exact, "k", linewidth=1, label="exact")
        axes.legend()
    axes.set(xlabel="x", ylabel="Density")


def draw_plane(axes, outcome):
    extent = [outcome.settings[key] for key in ("xmin", "xmax", "ymin", "ymax")]
    picture = axes.imshow(outcome.density, origin="lower", extent=extent, cmap="magma")
    axes.plot(*outcome.tracers.T[1:], ".", color="cyan", markersize=2, scalex=False, scaley=False)
    axes.figure.colorbar(picture, shrink=0.8)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--picture", required=True, metavar="FILE")
    path = parser.parse_args().picture
    figure = Figure(figsize=(13, 15), layout="constrained")
    panels = figure.subplot_mosaic(LAYOUT, height_ratios=[0.7, 1, 1, 1.1])
    for name in GALLERY:
        print(f"decks/{name}.in", flush=True)
        outcome = run_gallery_deck(name, threads=os.environ.get("OMP_NUM_THREADS"), timeout=None)
        if np.ptp(outcome.density, axis=0).max() == 0:
            draw_line(panels[name], name, outcome)
        else:
            draw_plane(panels[name], outcome)
        panels[name].set_title(f"{name}.in at t = {outcome.time:.3g}")
    figure.savefig(path, dpi=80)
    print(f"The pictures are in {path}")


if __name__ == "__main__":
    main()
