"""Quick versions of `make verify`, and then the whole of it."""

import subprocess
import sys

import numpy as np
import pytest
from support import harsh_flows, pitfalls, round_flows, shocks, smooth_flows
from support.exact import behind_shock, sedov_radius, sod_density
from support.figures import AXISYMMETRIC, FIGURES, PITFALLS, agrees
from support.running import ROOT, environment
from support.verification import ACCURATE, CONSERVING, PLAIN, order

pytestmark = pytest.mark.filterwarnings("ignore::clover_leaf.CloverWarning")


def test_the_exact_solutions_have_their_textbook_values():
    assert [sod_density(0.5 + speed, 1) for speed in (-2, 0.5, 1.75, 1.76)] == pytest.approx(
        [1, 0.42632, 0.26557, 0.125], abs=1e-5
    )
    assert shocks.TORO_123.exact([0.05, 0.5, 0.95]) == pytest.approx([1, 0.02185, 1], abs=1e-5)
    assert shocks.STREAMS.exact([0.299, 0.301, 0.699, 0.701]) == pytest.approx(
        [1, 4, 4, 1], abs=1e-4
    )
    assert shocks.LEBLANC.exact([6.5, 7.97, 7.98]) == pytest.approx(
        [0.05408, 0.004, 0.001], abs=1e-5
    )
    assert behind_shock(2) == pytest.approx((8 / 3, 1.25, 4.5 / 1.4))
    assert sedov_radius(0.851072, 1, 1, 1.4, dimensions=3) == pytest.approx(1, abs=2e-4)
    assert sedov_radius(0.984, 1, 1, 1.4) == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize(
    ("figure", "right", "wrong"),
    [("2.5e-5", 2.54e-5, 2.56e-5), ("0.190", 0.1896, 0.1894), ("0", 0, 1e-300), ("<1", 0.9, -1.1)],
)
def test_a_figure_holds_to_its_last_digit(figure, right, wrong):
    assert agrees(right, figure)
    assert not agrees(wrong, figure)
    assert not agrees(float("nan"), figure)


def test_the_manual_gives_the_figures_that_are_checked():
    page = (ROOT / "docs/verification.md").read_text()
    rows = [f"| {' | '.join([name, *figures.split()])} |" for name, _, figures in FIGURES]
    rows += [
        f"| {name} | {right} | {figure} |" for name, _, right, figure in PITFALLS + AXISYMMETRIC
    ]
    assert [row for row in rows if row not in page] == []


def test_the_vortex_converges_at_second_order_on_the_accurate_scheme_alone():
    assert order(smooth_flows.vortex_error, ACCURATE, 64) > 2
    assert order(smooth_flows.vortex_error, PLAIN, 64) < 1.2


def test_greshos_vortex_loses_no_more_energy_as_the_mach_number_falls():
    fast, slow = (smooth_flows.gresho_energy_kept(ACCURATE, mach) for mach in (0.3, 0.03))
    assert 0.98 < slow < 1
    assert slow == pytest.approx(fast, abs=5e-3)


def test_the_shear_mode_grows_further_on_the_accurate_scheme():
    assert (
        0.1
        < smooth_flows.mcnally_mode(CONSERVING, 64)
        < smooth_flows.mcnally_mode(ACCURATE, 64)
        < 0.14795
    )


@pytest.mark.parametrize(("scheme", "unit"), [(CONSERVING, 1), (ACCURATE, 1e-24)])
def test_conserved_energy_puts_a_strong_shock_right(scheme, unit):
    stream = shocks.noh(scheme, unit)
    assert (stream.plateau, stream.shock) == pytest.approx((4, 0.2), rel=1e-3)
    assert stream.peak < 4.1


def test_colliding_streams_favour_neither_side():
    tube = shocks.tube(ACCURATE, shocks.STREAMS, 200)
    assert list(tube.density) == list(tube.density[::-1])
    assert tube.error < 0.035


def test_a_blocked_inlet_admits_the_gas_behind_its_shock():
    assert pitfalls.blocked_inlet_density() == pytest.approx(pitfalls.exact_inlet_density(), 1e-4)


@pytest.mark.parametrize("timestep_factor", [1, 0.25])
def test_a_weak_shock_keeps_its_speed_and_does_not_ring(timestep_factor):
    shock = pitfalls.weak_shock(timestep_factor)
    assert shock.error < 0.01 * np.ptp(shock.exact)
    assert pitfalls.overshoot(timestep_factor) < 5e-4


def test_a_plane_shock_feels_a_speck_and_stays_plane():
    assert 1e-8 < pitfalls.stripes() < 2e-6


def test_a_jet_at_mach_2000_is_fed_and_stays_warm():
    jet = harsh_flows.fast_jet(ACCURATE)
    assert jet.inlet_error < 1e-13
    assert jet.least_energy > 0


def test_a_spherical_pulse_converges_at_second_order():
    assert round_flows.pulse_order(96) == pytest.approx(2, abs=0.1)


def test_a_spherical_blast_has_its_radius_in_every_direction():
    assert list(round_flows.sedov().shocks.values()) == pytest.approx([1, 1, 1], abs=0.01)


@pytest.mark.slow
def test_the_mach_disk_stays_near_where_experiments_put_it():
    assert round_flows.sonic_jet().disks == pytest.approx(round_flows.MEASURED_MACH_DISK, rel=0.06)


@pytest.mark.slow
def test_the_solver_comes_near_them(tmp_path):
    command = [sys.executable, ROOT / "tests/verify.py", "--plots", tmp_path / "plots.png"]
    done = subprocess.run(command, env=environment(), capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.endswith("98 passed, 0 failed\n")
    assert (tmp_path / "plots.png").read_bytes().startswith(b"\x89PNG")
