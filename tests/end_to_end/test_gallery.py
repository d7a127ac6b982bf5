"""Each deck of the gallery shows what it says, even on a coarse mesh."""

import numpy as np
import pytest
from support.gallery import GALLERY, run_gallery_deck
from support.running import ROOT, run
from support.verification import sod_solution


@pytest.mark.parametrize("name", GALLERY)
def test_a_deck_is_tidy_and_on_the_page(name):
    assert run(ROOT / f"decks/{name}.in", "--check", "--strict").code == 0
    assert f"`{name}.in`" in (ROOT / "docs/gallery.md").read_text()


def coarse(name, x_cells, y_cells, **changes):
    return run_gallery_deck(name, {"x_cells": x_cells, "y_cells": y_cells} | changes)


def test_sods_shock_leaves_by_the_open_end():
    def error(side):
        tube = coarse("sod_open", 400, 1, x_boundary=side)
        exact = np.array([sod_solution()((x - 0.5) / tube.time) for x in tube.x])
        return np.abs(tube.density[0] / exact - 1)[tube.x > 0.9].max()

    assert error("outflow") < 0.04
    assert error("reflect") > 0.9


@pytest.mark.slow
def test_the_blast_waves_keep_their_energy_only_with_the_option():
    kept, lost = (coarse("blast_waves", 400, 1, conserve_energy=on) for on in (1, 0))
    assert abs(kept.drift("total_energy")) < 1e-14
    assert lost.drift("total_energy") == pytest.approx(-0.021, abs=5e-4)
    assert kept.x[kept.density[0].argmax()] == pytest.approx(0.78, abs=0.01)


@pytest.mark.slow
def test_sedovs_deck_holds_a_quarter_of_a_blast_of_energy_1():
    blast = run_gallery_deck("sedov", {"end_step": 20})
    assert blast.report["final"]["total_energy"] == pytest.approx(0.25, rel=1e-5)


@pytest.mark.slow
def test_the_riemann_problems_shocks_move_at_their_own_speeds():
    flow = coarse("riemann_2d", 100, 100)
    # By the jump in mass between the two upper quadrants.
    shock = 0.8 - flow.time * 0.5323 * 1.206 / (1.5 - 0.5323)
    for edge in (flow.density[-1], flow.density[:, -1]):
        assert flow.x[np.argmax(edge > 1)] == pytest.approx(shock, abs=0.03)


@pytest.mark.slow
def test_the_shear_layer_rolls_up_and_loses_nothing():
    flow = coarse("kelvin_helmholtz", 64, 64)
    assert np.ptp(flow.yvel) > 0.8
    assert max(abs(flow.drift("mass")), abs(flow.drift("total_energy"))) < 1e-14


@pytest.mark.slow
def test_the_line_of_tracers_is_wound_up():
    _, x, y = run_gallery_deck("shear_layer").tracers.T
    # Along a spiral, the line keeps turning back on itself.
    turns = np.count_nonzero(np.diff(np.sign((np.diff(x) + 1.5) % 3 - 1.5)))
    assert (len(x), turns > 30, np.ptp(y) > 0.4) == (5400, True, True)


@pytest.mark.slow
def test_the_heavy_gas_falls_only_under_gravity():
    def lowest_heavy_gas(gravity):
        flow = coarse("rayleigh_taylor", 32, 80, y_gravity=gravity)
        return np.argmax(flow.density.max(axis=1) > 1.5) * 1.25 / 80

    assert lowest_heavy_gas(0) == pytest.approx(0.7, abs=0.02)
    assert lowest_heavy_gas(-0.1) < 0.55


@pytest.mark.slow
def test_the_benchmark_has_waves_in_every_cell_and_the_same_in_every_part():
    density = run_gallery_deck("periodic_waves", {"end_step": 60}).density
    assert np.array_equal(density, np.tile(density[:120, :120], (8, 8)))
    slopes = sum(np.abs(density - np.roll(density, 1, axis)) for axis in (0, 1))
    assert slopes.min() > 1e-6
