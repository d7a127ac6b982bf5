"""An axisymmetric problem, as the deck, stored files, the tools and the library meet it."""

import json
import math

import h5py
import numpy as np
import pytest
from support.cases import cases
from support.made_up_reports import PLAIN, csv_rows, saved, tool
from support.package import clover_leaf
from support.running import BINARY, run, settings

PLANE = """*clover
state 1 density=1 pressure=1
state 2 density=2 pressure=9 geometry=circle xmin=1 ymin=0 radius=0.4
x_cells=24 y_cells=16 xmax=3 ymax=2 end_step=12
"""
CAN = PLANE + "axisymmetric\n"


@cases(
    ("line", "message"),
    quick=[
        ("scheme=cloverleaf", "axisymmetric needs scheme=accurate, but the scheme is cloverleaf"),
        ("ymin=0.5", "ymin is 0.5, but y is the radius"),
        ("bottom_boundary=periodic", "bottom_boundary is periodic, but the bottom side of an axi"),
        ("y_gravity=-1", "y_gravity is -1, but gravity must lie along the axis"),
        ("y_repeats=2", "y_repeats is 2, but an axisymmetric mesh can be repeated only along"),
    ],
    slow=[
        ("ymin=-2", "ymin is -2, but y is the radius"),
        ("bottom_boundary=inflow", "bottom_boundary is inflow, but the bottom side of an axi"),
        ("y_boundary=outflow", "y_boundary is outflow, but the bottom side of an axi"),
        ("y_boundary=periodic", "y_boundary is periodic, but the bottom side of an axi"),
        ("top_boundary=periodic", "top_boundary is periodic, but the top side of an axi"),
    ],
)
def test_what_has_no_axis_is_refused_by_line_and_cause(line, message):
    for arguments, deck, place in [
        ([], CAN + line, "clover.in:6"),
        (["--set", line], CAN, "--set"),
    ]:
        result = run("--check", *arguments, deck=deck)
        assert (result.code, f"{place}: {message}" in result.stderr) == (2, True), result.stderr


def test_copies_along_y_are_refused_on_every_rank():
    result = run("--replicate=2x3", deck=CAN, ranks=2)
    assert (result.code, result.stderr.count("--replicate: y_repeats is 3")) == (2, 1)


def test_no_advice_leads_to_another_refusal():
    assert run("--check", deck=CAN + "conserve_energy=0").stderr.endswith("; leave it out\n")
    planar = run("--check", f"--expect={PLAIN}", deck=CAN)
    assert "these differ: scheme, axisymmetric\n" in planar.stderr
    fed = CAN.replace("axisymmetric", "left_boundary=inflow")
    assert "scheme, an inflow side\n" in run("--check", f"--expect={PLAIN}", deck=fed).stderr


def test_the_log_and_the_report_tell_of_the_whole_solid():
    harmless = "ymin=0 y_gravity=0 y_repeats=1 y_boundary=outflow bottom_boundary=reflect"
    result = run("--strict", deck=CAN + harmless)
    assert " accurate, because the deck is axisymmetric\n Geometry       axisym" in result.log
    assert result.report["run"]["settings"]["axisymmetric"] is True
    assert result.report["final"]["volume"] == pytest.approx(math.pi * 2**2 * 3, rel=1e-15)
    assert run("--strict", deck=result.log).digest == result.digest
    assert "axisymmetric" not in run(deck=PLANE + "axisymmetric=0").log


def test_a_restart_goes_on_bit_for_bit_and_keeps_its_geometry(tmp_path):
    def traced(deck, *arguments, **options):
        return run(*arguments, deck=deck + "x_tracers=9 y_tracers=7", folder=tmp_path, **options)

    traced(CAN, "--checkpoint=can.h5", "--set=end_step=5")
    traced(PLANE, "--checkpoint=plane.h5", "--set=end_step=5")
    whole, resumed = traced(CAN), traced(CAN, "--restart=can.h5", ranks=2)
    assert (resumed.digest, resumed.report["tracers"]) == (whole.digest, whole.report["tracers"])
    for name, file_format, other in [("can.h5", 4, PLANE), ("plane.h5", 3, CAN)]:
        with h5py.File(tmp_path / name) as file:
            assert file.attrs["format"] == file_format
        refused = traced(other, "--restart", name)
        assert (refused.code, "problem: its axisymmetric is" in refused.stderr) == (2, True)


def test_a_checkpoint_of_cloverleafs_scheme_is_refused(tmp_path):
    run("--checkpoint=c.h5", "--set=scheme=cloverleaf", deck=PLANE, folder=tmp_path)
    result = run("--restart=c.h5", deck=CAN, folder=tmp_path)
    assert (result.code, "clover.in:5: axisymmetric needs" in result.stderr) == (2, True)
    assert "because the checkpoint is of that scheme" in result.stderr


@pytest.mark.slow
def test_expect_and_clover_compare_tell_a_can_from_a_plane(tmp_path):
    older = run("--label=older", deck=PLANE).report
    del older["run"]["settings"]["axisymmetric"], older["run"]["problem_defaults"]["axisymmetric"]
    can = run(deck=CAN)
    paths = saved(tmp_path, [older, run(deck=PLANE).report, can.report])
    assert run("--strict", "--expect", paths[0], deck=PLANE).code == 0
    for deck, other in [(CAN, paths[0]), (PLANE, paths[2])]:
        assert "differ: axisymmetric\n" in run("--check", "--expect", other, deck=deck).stderr
    (tmp_path / "can.out").write_text(can.log)
    arguments = [*paths, "can.out", "--out=out", f"--binary={BINARY}"]
    done = tool("tools/compare_runs.py", *arguments, folder=tmp_path)
    rows = [row for row in csv_rows(tmp_path / "out/compare.csv") if row["region"] == "whole run"]
    assert [row["answer"] for row in rows] == [
        "reference",
        "digests agree",
        *2 * ["not comparable"],
    ]
    assert "different problem, by axisymmetric." in done.stdout


@pytest.mark.slow
def test_copies_along_the_axis_each_hold_the_answer_of_one(tmp_path):
    pipe = CAN + "x_boundary=periodic"
    (one,) = saved(tmp_path, [run(deck=pipe).report])
    copies = run("--replicate=3x1", "--strict", "--expect", one, deck=pipe, ranks=2)
    assert copies.report["test"]["passed"]
    assert copies.report["copies"]["digest"] == json.loads(one.read_text())["digest"]
    assert copies.report["final"]["volume"] == pytest.approx(math.pi * 2**2 * 9, rel=1e-15)


@pytest.mark.slow
def test_a_weak_study_grows_along_the_axis(tmp_path):
    (tmp_path / "can.in").write_text(CAN)
    arguments = ["can.in", f"--binary={BINARY}", "--weak", "--threads=1,2", "--repeats=1"]
    done = tool("tools/scaling.py", *arguments, "--out=out", folder=tmp_path)
    assert done.returncode == 0, done.stderr
    runs = [json.loads(path.read_text())["run"] for path in tmp_path.glob("out/runs/1x*.json")]
    assert sorted(each["replicate"] for each in runs) == [[1, 1], [2, 1]]


def test_python_gives_the_programs_answer_and_the_manuals_mass(tmp_path):
    with clover_leaf.Solver(CAN) as solver, clover_leaf.Solver(CAN) as restored:
        solver.step()
        solver.save(tmp_path / "c.h5")
        restored.restore(tmp_path / "c.h5")
        restored.run()
        assert restored.digest() == run(*settings(summary_frequency=0), deck=CAN).digest
        x, y = restored.coordinates("density")
        volumes = 2 * np.pi * y[:, None] * (x[1] - x[0]) * (y[1] - y[0])
        mass = (restored["density"] * volumes).sum()
        assert restored.summary().mass == pytest.approx(mass, rel=1e-14)
        assert not restored.warnings
    with pytest.raises(clover_leaf.CloverError, match=":6: y_gravity is 1"):
        clover_leaf.Solver(CAN + "y_gravity=1")
