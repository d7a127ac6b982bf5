"""The Python examples give the figures that the manual quotes."""

import re
import subprocess
import sys

import nbclient
import nbformat
import pytest
from support.running import ROOT, environment

pytestmark = pytest.mark.slow

ENVIRONMENT = environment(threads=2, PYTHONPATH=ROOT / "python")


def figure_from(script, *arguments):
    command = [sys.executable, ROOT / "examples" / script, *arguments]
    printed = subprocess.check_output(command, env=ENVIRONMENT, text=True)
    return float(re.search(r"\d\.\d+", printed)[0])


def test_the_kelvin_helmholtz_mode_and_its_picture(tmp_path):
    picture = tmp_path / "rolls.png"
    mode = figure_from("kelvin_helmholtz.py", "--picture", picture)
    assert mode == pytest.approx(0.1461, abs=5e-5)
    assert picture.read_bytes().startswith(b"\x89PNG")


def test_the_rayleigh_taylor_growth_rate_is_near_linear_theorys():
    assert figure_from("rayleigh_taylor.py") == pytest.approx(0.895, abs=5e-4)


def test_the_vortex_converges_at_second_order_on_the_accurate_scheme_alone():
    assert figure_from("vortex.py") == 2
    assert figure_from("vortex.py", "128", "--scheme=cloverleaf") == 1


def test_the_notebook(tmp_path):
    notebook = nbformat.read(ROOT / "examples/first_look.ipynb", as_version=4)
    client = nbclient.NotebookClient(notebook, resources={"metadata": {"path": tmp_path}})
    client.execute(env=ENVIRONMENT)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    (printed,) = (output.text for output in outputs if output.output_type == "stream")
    assert float(printed.removeprefix("mean error")) == pytest.approx(2.7e-3, abs=5e-5)
    assert sum("image/png" in output.get("data", {}) for output in outputs) == 2
