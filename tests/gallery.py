"""Draws how each of the gallery's problems ends, in its deck's image_field, for `make gallery`."""

import argparse
import io
import os

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import CenteredNorm, FuncNorm, ListedColormap, LogNorm, TwoSlopeNorm
from matplotlib.figure import Figure
from PIL import Image
from support.exact import noh_density, sod_density
from support.gallery import GALLERY, run_gallery_deck
from support.package import vortex

EXACT = {"sod_open": sod_density, "noh": noh_density}
LOGARITHMIC = ["jet"]
# Where the whole mesh would leave the flow small.
CLOSE_UPS = {
    "rayleigh_taylor": {"ylim": (0.4, 0.9)},
    "vortex_ring": {"xlim": (0.85, 1.85), "ylim": (-0.33, 0.33)},
}
LAYOUT = [
    ["sod_open"] * 2 + ["noh"] * 2 + ["blast_waves"] * 2,
    ["jet"] * 3 + ["shock_bubble"] * 3,
    ["mach_disk"] * 3 + ["vortex_ring"] * 3,
    ["sedov"] * 2 + ["spherical_blast"] * 2 + ["riemann_2d"] * 2,
    ["kelvin_helmholtz"] * 2 + ["rayleigh_taylor"] * 2 + ["periodic_waves"] * 2,
    ["shear_layer"] * 4 + ["vortex"] * 2,
]


def draw_line(axes, name, outcome):
    axes.plot(outcome.x, outcome.density[0], ".-", markersize=3, linewidth=0.5, label="computed")
    if name in EXACT:
        exact = np.vectorize(EXACT[name], otypes=[float])(outcome.x, outcome.time)
        axes.plot(outcome.x, exact, "k", linewidth=1, label="exact")
        axes.legend()
    axes.set(xlabel="x", ylabel="Density")


def colours_of(name, values, used):
    """Much as the program's own pictures have them."""
    if used["image_field"] == "schlieren":
        gain = 20 / values.max()
        curve = (lambda value: np.arcsinh(gain * value), lambda level: np.sinh(level) / gain)
        return {"cmap": "gray_r", "norm": FuncNorm(curve, 0, values.max() / 2)}
    if used["image_field"] == "vorticity":
        return {"cmap": "RdBu_r", "norm": CenteredNorm(halfrange=used["image_max"])}
    if used["image_field"] == "mach":
        levels = np.linspace(0, 1, 128)
        halves = [colormaps["Blues_r"](0.6 * levels), colormaps["YlOrRd"](levels)]
        return {"cmap": ListedColormap(np.vstack(halves)), "norm": TwoSlopeNorm(1, vmin=0)}
    return {"cmap": "magma", "norm": LogNorm() if name in LOGARITHMIC else None}


def draw_plane(axes, name, outcome):
    used = outcome.settings
    bottom = -used["ymax"] if used["axisymmetric"] else used["ymin"]
    extent = [used["xmin"], used["xmax"], bottom, used["ymax"]]
    values = outcome.shown(used["image_field"])
    picture = axes.imshow(values, origin="lower", extent=extent, **colours_of(name, values, used))
    axes.plot(*outcome.tracers.T[1:], "k.", markersize=1.5, scalex=False, scaley=False)
    axes.set(**CLOSE_UPS.get(name, {}))
    draw_key(axes, picture, used["image_field"])


def draw_key(axes, picture, field):
    axes.figure.colorbar(picture, cax=axes.inset_axes([1.03, 0, 0.04, 1]), label=field)


def draw_vortex(axes):
    with vortex.drifted(256) as solver:
        picture = axes.imshow(
            solver["density"], origin="lower", extent=(-5, 5, -5, 5), cmap="magma"
        )
        exact = vortex.exact(solver, "density")
        axes.contour(*solver.coordinates("density"), exact, [0.6, 0.95], colors="c", linewidths=0.7)
        axes.set_title(f"vortex.py at t = {solver.time:.3g}, with exact contours")
    draw_key(axes, picture, "density")


def save_small(figure, path):
    """Colours of six bits look the same, and shrink the file."""
    drawn = io.BytesIO()
    figure.savefig(drawn, format="png", dpi=80)
    picture = Image.open(drawn).convert("RGB")
    picture.point(lambda level: level | 3).save(path, optimize=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--picture", required=True, metavar="FILE")
    path = parser.parse_args().picture
    figure = Figure(figsize=(13, 18), layout="constrained")
    figure.get_layout_engine().set(rect=(0, 0, 0.98, 1))  # it leaves too little room for the keys
    panels = figure.subplot_mosaic(LAYOUT, height_ratios=[0.7, 0.9, 1.1, 1, 1.1, 0.9])
    for name in GALLERY:
        print(f"decks/{name}.in", flush=True)
        outcome = run_gallery_deck(name, threads=os.environ.get("OMP_NUM_THREADS"), timeout=None)
        if np.ptp(outcome.density, axis=0).max() == 0:
            draw_line(panels[name], name, outcome)
        else:
            draw_plane(panels[name], name, outcome)
        panels[name].set_title(f"{name}.in at t = {outcome.time:.3g}")
    draw_vortex(panels["vortex"])
    save_small(figure, path)
    print(f"The pictures are in {path}")


if __name__ == "__main__":
    main()
