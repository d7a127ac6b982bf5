import subprocess
import sys

import pytest
from support.exact import sedov_radius
from support.running import ROOT
from support.verification import noh, sod_solution


def test_the_exact_solutions_have_their_textbook_values():
    density = sod_solution()
    assert [density(speed) for speed in (-2, 0.5, 1.75, 1.76)] == pytest.approx(
        [1, 0.42632, 0.26557, 0.125], abs=1e-5
    )
    assert sedov_radius(0.984, 1, 1, 1.4) == pytest.approx(1, abs=1e-3)


def test_conserved_energy_puts_a_strong_shock_right():
    assert (noh(True).plateau, noh(True).shock) == pytest.approx((4, 0.2), abs=2e-3)


@pytest.mark.slow
def test_the_solver_comes_near_them(tmp_path):
    command = [sys.executable, ROOT / "tests/verify.py", "--plots", tmp_path / "plots.png"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.count("passed  ") == 23
    assert (tmp_path / "plots.png").read_bytes().startswith(b"\x89PNG")
