"""Sets the schemes beside exact solutions, and plots them. `make verify` calls this."""

import argparse
import sys
import warnings

import numpy as np
from matplotlib.figure import Figure
from support import pitfalls, round_flows, shocks, smooth_flows
from support.exact import sedov_profile, sedov_radius
from support.figures import AXISYMMETRIC, FIGURES, PITFALLS, agrees
from support.package import clover_leaf
from support.verification import CONSERVING, SCHEMES

PLOTTED = {name: scheme for name, scheme in SCHEMES.items() if scheme != CONSERVING}


def print_row(name, entries):
    print(f"{name:32}" + "".join(f"{entry:>24}" for entry in entries), flush=True)


def check(found, figure):
    """Gives whether they agree, and the table's entry."""
    outcome = bool(agrees(found, figure))
    return outcome, f"{found:.5g}" + ("" if outcome else f" NOT {figure}")


def check_schemes():
    """Prints the table, and yields whether each figure agreed."""
    print_row("", SCHEMES)
    for name, measure, figures in FIGURES:
        pairs = zip(SCHEMES.values(), figures.split(), strict=True)
        checked = [check(measure(scheme), figure) for scheme, figure in pairs]
        print_row(name, [entry for _, entry in checked])
        yield from (outcome for outcome, _ in checked)


def check_accurate_scheme(title, rows):
    print()
    print_row(title, ["Right answer", "Accurate"])
    for name, measure, right, figure in rows:
        outcome, entry = check(measure(), figure)
        print_row(name, [right, entry])
        yield outcome


def plot_vortex(axes):
    cells = [32, 64, 128, 256]
    for name, scheme in PLOTTED.items():
        axes.loglog(
            cells, [smooth_flows.vortex_error(scheme, each) for each in cells], "o-", label=name
        )
    axes.set_xticks(cells, map(str, cells))
    axes.set_xticks([], minor=True)
    axes.set(title="The drifting vortex", xlabel="Cells a side", ylabel="Mean error in density")


def plot_tube(axes, problem, cells, **style):
    for name, scheme in PLOTTED.items():
        tube = shocks.tube(scheme, problem, cells)
        axes.plot(tube.places, tube.density, ".", markersize=4, label=name)
    places = np.linspace(0, problem.length, 2001)
    axes.plot(places, problem.exact(places), "k", linewidth=1, label="exact")
    axes.set(xlabel="x", ylabel="Density", **style)


def plot_blast(axes):
    for name, scheme in PLOTTED.items():
        blast = shocks.sedov(scheme)
        axes.plot(blast.radii.ravel(), blast.density.ravel(), ".", markersize=2, label=name)
    plot_exact_blast(axes, sedov_radius(1, 1, 1, 1.4), 2, "Sedov's cylindrical blast, every cell")


def plot_exact_blast(axes, shock, dimensions, title):
    curve = [(radius * shock, density) for radius, density, _ in sedov_profile(1.4, dimensions)]
    axes.plot(*zip(*curve, (shock, 1), (1.2, 1), strict=True), "k", linewidth=1, label="exact")
    axes.set(title=title, xlabel="Radius", ylabel="Density", xlim=(0.6, 1.2))


def plot_weak_shock(axes):
    for factor, style in (1, "C1."), (0.25, "C2+"):
        shock = pitfalls.weak_shock(factor)
        axes.plot(shock.places, shock.density, style, label=f"timestep_factor={factor}")
    axes.plot(shock.places, shock.exact, "k", linewidth=1, label="exact", drawstyle="steps-mid")
    axes.set(title="A Mach 1.05 shock", xlabel="x", ylabel="Density", xlim=(0.72, 0.85))


def plot_sphere(axes):
    blast = round_flows.sedov()
    axes.plot(blast.radii.ravel(), blast.density.ravel(), "C1.", markersize=2, label="Accurate")
    plot_exact_blast(axes, 1, 3, "Sedov's spherical blast, every cell")


def plot_sonic_jet(axes):
    jet = round_flows.sonic_jet()
    axes.plot(jet.places, jet.mach, "C1.-", markersize=4, label="Accurate")
    axes.axvline(
        round_flows.MEASURED_MACH_DISK, color="k", linewidth=1, label="Ashkenas and Sherman's disk"
    )
    axes.set(title="A round sonic jet, along its axis", xlim=(0, 4), ylim=(0, 5))
    axes.set(xlabel="Diameters from the nozzle", ylabel="Mach number")


def plot(path):
    figure = Figure(figsize=(13, 12), layout="constrained")
    top, middle, bottom = figure.subplots(3, 3)
    plot_vortex(top[0])
    plot_tube(top[1], shocks.SOD, 200, title="Sod's tube")
    plot_tube(top[2], shocks.TORO_123, 200, title="Toro's 123", yscale="log")
    plot_tube(middle[0], shocks.STREAMS, 200, title="Colliding streams")
    plot_tube(middle[1], shocks.LEBLANC, 360, title="LeBlanc's tube", yscale="log")
    plot_blast(middle[2])
    plot_weak_shock(bottom[0])
    plot_sphere(bottom[1])
    plot_sonic_jet(bottom[2])
    for axes in figure.axes:
        axes.legend()
    figure.savefig(path, dpi=90)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plots", required=True, metavar="FILE")
    path = parser.parse_args().plots
    # They tell of the faults of CloverLeaf's scheme, which the table measures.
    warnings.simplefilter("ignore", clover_leaf.CloverWarning)
    outcomes = [*check_schemes(), *check_accurate_scheme("Pitfalls", PITFALLS)]
    outcomes += check_accurate_scheme("Axisymmetric", AXISYMMETRIC)
    plot(path)
    print(f"The plots are in {path}\n{sum(outcomes)} passed, {outcomes.count(False)} failed")
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
