"""Each deck of the gallery shows what it says, even on a coarse mesh."""

import numpy as np
import pytest
from support.exact import sod_density
from support.fields import run_for_fields
from support.gallery import GALLERY, run_gallery_deck
from support.running import ROOT, run, settings


@pytest.mark.parametrize("name", GALLERY)
def test_a_deck_is_tidy_and_on_the_page(name):
    deck = ROOT / f"decks/{name}.in"
    assert run(deck, "--check", "--strict").code == 0
    assert f"scheme={'cloverleaf' if name == 'periodic_waves' else 'accurate'}" in deck.read_text()
    assert f"`{name}.in`" in (ROOT / "docs/verification.md").read_text()


def coarse(name, x_cells, y_cells, **changes):
    return run_gallery_deck(name, {"x_cells": x_cells, "y_cells": y_cells} | changes)


def test_sods_shock_leaves_by_the_open_end():
    def error(side):
        tube = coarse("sod_open", 400, 1, x_boundary=side)
        exact = np.array([sod_density(x, tube.time) for x in tube.x])
        return np.abs(tube.density[0] / exact - 1)[tube.x > 0.9].max()

    assert error("outflow") < 0.04
    assert error("reflect") > 0.9


def mass_gained(flow):
    return flow.report["final"]["mass"] - flow.report["summaries"][0]["mass"]


def test_the_jet_is_fed_and_drives_its_head_by_ram_pressure():
    jet = coarse("jet", 160, 80, xmax=2, ymin=-0.5, ymax=0.5, end_time=0.2)
    assert (jet.density[40, 0], jet.xvel[40, 0]) == pytest.approx((0.25, 20), rel=1e-3)
    assert np.array_equal(jet.density, jet.density[::-1])
    # The jet's thrust balances the still gas's drag where the head moves at a third of its speed.
    bow_shock = jet.x[jet.density[40] > 1.5].max()
    assert bow_shock == pytest.approx(0.05 + 20 / 3 * jet.time, rel=0.15)


@pytest.mark.slow
def test_the_far_field_brings_the_jets_surroundings_back_to_their_pressure():
    def pressure_beside_the_jet(**sides):
        changes = settings(x_cells=160, y_cells=80, end_time=5, **sides)
        fields = run_for_fields(ROOT / "decks/jet.in", *changes)[1]
        return 2 / 3 * np.mean(np.multiply(fields["density"], fields["energy"])[:20])

    assert pressure_beside_the_jet() == pytest.approx(0.6, rel=0.05)
    assert pressure_beside_the_jet(y_boundary="outflow") != pytest.approx(0.6, rel=0.2)


def test_the_shock_is_fed_and_keeps_its_speed_until_it_meets_the_bubble():
    flow = coarse("shock_bubble", 160, 80, end_time=0.06)
    assert mass_gained(flow) == pytest.approx(56 / 15 * 1.25 * flow.time, rel=5e-3)
    assert flow.x[flow.density[0] > 2.5].max() == pytest.approx(0.1 + 2 * flow.time, abs=0.0125)


@pytest.mark.slow
def test_the_shock_splits_the_bubble_into_mirror_images():
    density = coarse("shock_bubble", 160, 80).density
    assert np.array_equal(density, density[::-1])
    assert density[40].min() > 1.39
    assert density[50:65].min() < 0.7


@pytest.mark.slow
def test_nohs_stream_is_stopped_at_four_times_its_density():
    stream = run_gallery_deck("noh")
    assert stream.density[0, 20:60].mean() == pytest.approx(4, abs=5e-3)
    assert np.mean(stream.density > 2.5) == pytest.approx(0.2, abs=2e-3)


@pytest.mark.slow
def test_the_blast_waves_keep_the_energy_that_cloverleafs_scheme_loses():
    kept = coarse("blast_waves", 400, 1)
    ramped = {"scheme": "cloverleaf", "initial_timestep": 1e-6, "exact_end_time": 1}
    lost = coarse("blast_waves", 400, 1, **ramped)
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


@pytest.mark.slow
def test_the_spherical_blast_has_sedovs_energy_and_radius():
    blast = run_gallery_deck("spherical_blast")
    assert blast.report["final"]["total_energy"] == pytest.approx(0.851072, rel=2e-5)
    radii = blast.x[120:]
    on_axis, on_equator = blast.density[0, 120:], blast.density[:, 120]
    peaks = [radii[line.argmax()] for line in (on_axis, on_equator)]
    peaks.append(np.sqrt(2) * radii[np.diag(blast.density[:, 120:]).argmax()])
    assert peaks == pytest.approx([1, 1, 1], abs=0.02)


@pytest.mark.slow
def test_the_mach_disk_stands_where_ashkenas_and_sherman_found_it():
    jet = coarse("mach_disk", 144, 48)
    mach = jet.shown("mach")[48]
    disk = np.argmax((mach[:-1] > 1.5) & (mach[1:] <= 1.5))
    stagnation_pressure = 5 * 1.2**3.5
    assert jet.x[disk] == pytest.approx(0.67 * np.sqrt(stagnation_pressure), rel=0.1)
    assert mach[:disk].max() > 3.5
    assert mach[disk + 3 : disk + 12].max() < 0.6


@pytest.mark.slow
def test_the_bubble_becomes_a_ring_that_outruns_the_wind():
    flow = coarse("vortex_ring", 200, 50)
    vorticity = flow.shown("vorticity")[50:]
    row, column = np.unravel_index(vorticity.argmax(), vorticity.shape)
    assert flow.density[0].min() > 1.8, "the bubble has left the axis"
    assert (5 < row < 25, flow.density[row, column] < 1.2) == (True, True)
    assert flow.x[column] > 0.4 + 0.375 * flow.time + 0.2
