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
    figure = re.search(r"\d\.\d+", printed)[0]
    assert figure in (ROOT / "docs/verification.md").read_text()
    return float(figure)


def test_the_kelvin_helmholtz_mode_is_near_the_published_one(tmp_path):
    picture = tmp_path / "rolls.png"
    mode = figure_from("kelvin_helmholtz.py", "--picture", picture)
    assert mode == pytest.approx(0.14795, rel=0.02)
    assert picture.read_bytes().startswith(b"\x89PNG")


def test_the_rayleigh_taylor_growth_rate_is_near_linear_theorys():
    assert figure_from("rayleigh_taylor.py") == pytest.approx(0.89217, rel=0.005)


def test_the_notebook(tmp_path):
    notebook = nbformat.read(ROOT / "examples/first_look.ipynb", as_version=4)
    client = nbclient.NotebookClient(notebook, resources={"metadata": {"path": tmp_path}})
    client.execute(env=ENVIRONMENT)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    (printed,) = (output.text for output in outputs if output.output_type == "stream")
    assert float(printed.removeprefix("mean error")) == pytest.approx(3.1e-3, abs=2e-4)
    assert sum("image/png" in output.get("data", {}) for output in outputs) == 2
