"""Compares the solver with exact solutions, and plots them. `make verify` calls this."""

import argparse
import math
import sys
from itertools import pairwise

from matplotlib.figure import Figure
from support.answers import deck_of
from support.exact import sedov_profile
from support.fields import run_for_fields
from support.running import settings
from support.verification import (
    GAMMA,
    SOD_ERRORS,
    column_speed,
    greatest_speed,
    noh,
    noh_density,
    sedov,
    smooth_wave_error,
    sod,
    sod_solution,
    vortex_error,
)

SMOOTH_CELLS = [32, 64, 128]
WITH = {False: "without conserve_energy", True: "with conserve_energy"}
AT_REST = """*clover
state 1 density=1 energy=2
state 2 density=4 energy=0.5 geometry=circle xmin=40 ymin=55 radius=30
x_cells=33 y_cells=21 end_step=50 end_time=1e9"""


def mass_drift():
    report, _ = run_for_fields(
        deck_of("walls"), *settings(sealed_walls=1, end_step=1000, end_time=1e9)
    )
    return max(
        abs(each["mass"] / report["summaries"][0]["mass"] - 1) for each in report["summaries"]
    )


# Each check is a name, what was found, and the range that docs/verification.md allows.
def tube_checks(tubes):
    for (cells, axis), tube in tubes.items():
        expected = SOD_ERRORS[cells]
        yield (
            f"Sod along {axis}, {cells} cells: mean density error",
            tube.error,
            expected - 5e-5,
            expected + 5e-5,
        )
    yield "Sod, 100 cells: total energy lost", -tubes[100, "x"].energy_change, 0.00105, 0.00115


def blast_checks(blasts):
    allowed = {
        False: [(0.0275, 0.0285), (0, 0.00225), (0.125, 0.135)],
        True: [(0, 0.0115), (0, 0.0215), (-1e-14, 1e-14)],
    }
    for conserves, blast in blasts.items():
        name, (radius, spread, loss) = f"Sedov, 100x100, {WITH[conserves]}", allowed[conserves]
        yield f"{name}: error in the shock's radius", blast.error, *radius
        yield f"{name}: spread of that radius over x, y and the diagonal", blast.asymmetry, *spread
        yield f"{name}: total energy lost", -blast.energy_change, *loss


def noh_checks(streams):
    for conserves, density, shock in [(False, 4.198, 0.19), (True, 3.999, 0.2)]:
        name, stream = f"Noh, 400 cells, {WITH[conserves]}", streams[conserves]
        yield f"{name}: density", stream.plateau, density - 5e-4, density + 5e-4
        yield f"{name}: place of the shock", stream.shock, shock - 1e-3, shock + 1e-3


def order_checks(smooth):
    for (name, errors), order in zip(smooth.items(), [2, 1], strict=True):
        found = math.log2(min(coarse / fine for coarse, fine in pairwise(errors.values())))
        yield f"{name}: order of convergence", found, order - 0.05, order + 0.05


def balance_checks():
    yield "Sealed walls, 1000 steps: drift in mass", mass_drift(), 0, 1e-13
    yield "Gas at rest, 50 steps: greatest speed", greatest_speed(AT_REST), 0, 0
    yield "Hydrostatic column, 200 steps: greatest speed", column_speed(-1), 0, 1e-13
    yield "The same without its gravity: greatest speed", column_speed(0), 0.115, 0.125


def plot_tubes(profile, convergence, tubes):
    tube, exact = tubes[100, "x"], sod_solution()
    places = [k / 2000 for k in range(2001)]
    profile.plot(
        places, [exact((x - 0.5) / tube.time) for x in places], "k", linewidth=1, label="exact"
    )
    profile.plot(tube.places, tube.density, "o", markersize=3, label="100 cells")
    profile.set(title=f"Sod's tube at t = {tube.time:.3f}", xlabel="x", ylabel="Density")

    for axis, style in [("x", "o-"), ("y", "x")]:
        convergence.loglog(
            list(SOD_ERRORS),
            [tubes[cells, axis].error for cells in SOD_ERRORS],
            style,
            label=f"along {axis}",
        )
    convergence.set_xticks(list(SOD_ERRORS), [str(cells) for cells in SOD_ERRORS])
    convergence.set_xticks([], minor=True)
    convergence.set(title="Its error", xlabel="Cells", ylabel="Mean error in density")


def plot_blast(axes, blast, title):
    curve = [(radius * blast.exact_radius, density) for radius, density, _ in sedov_profile(GAMMA)]
    axes.plot(blast.places, blast.density, ".", markersize=2, label="every cell of 100x100")
    curve += [(blast.exact_radius, 1), (1.2, 1)]
    axes.plot(*zip(*curve, strict=True), "k", linewidth=1, label="exact")
    axes.set(title=title, xlabel="Radius", ylabel="Density", xlim=(0, 1.2))


def plot_noh(axes, streams):
    for conserves, stream in streams.items():
        axes.plot(stream.places, stream.density, ".", markersize=3, label=WITH[conserves])
    places = [k / 2000 for k in range(601)]
    axes.plot(places, [noh_density(x, 0.6) for x in places], "k", linewidth=1, label="exact")
    axes.set(title="Noh's problem at t = 0.6", xlabel="x", ylabel="Density", xlim=(0, 0.3))


def plot_smooth(axes, smooth):
    for name, errors in smooth.items():
        axes.loglog(list(errors), list(errors.values()), "o-", label=name)
    axes.set_xticks(SMOOTH_CELLS, [str(cells) for cells in SMOOTH_CELLS])
    axes.set_xticks([], minor=True)
    axes.set(title="Smooth flows", xlabel="Cells along x", ylabel="Mean error in density")


def plot(tubes, blasts, streams, smooth, path):
    figure = Figure(figsize=(13, 8), layout="constrained")
    top, bottom = figure.subplots(2, 3)
    plot_tubes(top[0], top[1], tubes)
    plot_smooth(top[2], smooth)
    for conserves, blast in blasts.items():
        plot_blast(bottom[int(conserves)], blast, f"Sedov's blast at t = 1, {WITH[conserves]}")
    plot_noh(bottom[2], streams)
    for axes in figure.axes:
        axes.legend()
    figure.savefig(path, dpi=90)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plots", required=True, metavar="FILE")
    path = parser.parse_args().plots
    tubes = {(cells, axis): sod(cells, axis) for axis in "xy" for cells in SOD_ERRORS}
    blasts, streams = ({on: problem(on) for on in WITH} for problem in (sedov, noh))
    smooth = {
        "A moving wave, in 1D": {cells: smooth_wave_error(cells) for cells in SMOOTH_CELLS},
        "A moving vortex, in 2D": {cells: vortex_error(cells) for cells in SMOOTH_CELLS},
    }
    checks = [*tube_checks(tubes), *blast_checks(blasts), *noh_checks(streams)]
    checks += [*order_checks(smooth), *balance_checks()]
    outcomes = []
    for name, found, least, most in checks:
        outcomes.append(least <= found <= most)
        print(f"{'passed' if outcomes[-1] else 'FAILED'}  {name}: {found:.4g}")
    plot(tubes, blasts, streams, smooth, path)
    print(f"The plots are in {path}\n{sum(outcomes)} passed, {outcomes.count(False)} failed")
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
