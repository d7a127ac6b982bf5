"""Tracers in VTK files, pictures, checkpoints and reports."""

import json
import shutil

import h5py
import numpy as np
import pytest
from PIL import Image
from support.answers import assert_known_tracers, deck_of, read_tracers
from support.cases import cases
from support.made_up_reports import csv_rows, saved, tool
from support.running import ROOT, run, settings
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOLegacy import vtkPolyDataReader
from vtkmodules.vtkIOXdmf2 import vtkXdmfReader

OUTFLOW = deck_of("tracers_outflow")
KNOWN = read_tracers(OUTFLOW.with_suffix(".csv"))
STORED = ROOT / "tests/checkpoints/version_2_tracers.h5"
# The gas leaves by the right side, and takes every tracer with it.
WIND = """*clover
state 1 density=1 pressure=1 xvel=2
x_cells=12 y_cells=6 xmax=2 ymax=1 x_boundary=outflow x_tracers=4 y_tracers=2 end_time=1.1
scheme=cloverleaf
"""


def tracers_in(pieces):
    rows = []
    for piece in pieces:
        assert piece.GetNumberOfCells() == piece.GetNumberOfPoints()
        ids = vtk_to_numpy(piece.GetPointData().GetArray("id"))
        rows += [(number, *piece.GetPoint(k)[:2]) for k, number in enumerate(ids)]
    return sorted(rows)


def read_points(path):
    reader = vtkPolyDataReader(file_name=str(path))
    reader.Update()
    return reader.GetOutput()


def pieces_at(folder, time):
    reader = vtkXdmfReader(file_name=str(folder / "tracers.xmf"))
    reader.UpdateTimeStep(time)
    blocks = reader.GetOutputDataObject(0)
    return [blocks.GetBlock(k) for k in range(blocks.GetNumberOfBlocks())]


@pytest.mark.slow
def test_vtk_holds_them_as_points_across_a_restart(tmp_path):
    arguments, options = [OUTFLOW, "--set=visit_frequency=60"], {"ranks": 2, "folder": tmp_path}
    run(*arguments, "--checkpoint=c.h5", "--set=end_step=60", **options)
    time = run(*arguments, "--restart=c.h5", **options).report["final"]["time"]
    names = (tmp_path / "tracers.visit").read_text().splitlines()[1:]
    assert [int(name.split(".")[3]) for name in names[::2]] == [0, 60, 120, 150]
    assert tracers_in(read_points(tmp_path / name) for name in names[-2:]) == KNOWN
    assert tracers_in(pieces_at(tmp_path, time)) == KNOWN
    assert len(tracers_in(pieces_at(tmp_path, 0))) == 88


@pytest.mark.parametrize("ranks", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_every_file_can_hold_none(ranks, tmp_path):
    arguments = ["--dump=.", "--checkpoint=c.h5", *settings(visit_frequency=99, image_frequency=99)]
    first = run(*arguments, deck=WIND, ranks=ranks, folder=tmp_path).report
    assert first["tracers"] == {"count": 0, "removed": 8, "digest": 16 * "0"}
    assert (tmp_path / "tracers.csv").read_text() == "id,x,y\n"
    assert pieces_at(tmp_path, first["final"]["time"]) == []
    again = run(*arguments, "--restart=c.h5", "--set=end_time=1.2", ranks=ranks, folder=tmp_path)
    assert again.report["tracers"] == first["tracers"]
    assert (tmp_path / "tracers.xmf").read_text().count("<Time ") == 3


def picture(folder, *arguments, step=0, **options):
    run(*arguments, *settings(image_frequency=999), folder=folder, **options)
    return np.array(Image.open(folder / f"clover.{step:05}.png").convert("RGB"))


def test_a_picture_has_a_dot_at_each(tmp_path):
    plain = picture(tmp_path, OUTFLOW, *settings(x_tracers=0, y_tracers=0), step=150)
    dotted = picture(tmp_path, OUTFLOW, step=150, ranks=2)
    is_near = np.zeros(plain.shape[:2], bool)
    for _, x, y in KNOWN:
        row, column = 818 - int(y / 0.8 * 819), int(x * 1024)
        assert dotted[row, column].min() > 220
        is_near[max(row - 2, 0) : row + 4, max(column - 2, 0) : column + 4] = True
    assert np.array_equal(dotted[~is_near], plain[~is_near])


@pytest.mark.slow
def test_a_fine_lattice_leaves_the_field_in_sight(tmp_path):
    plain, dotted = (
        picture(tmp_path, OUTFLOW, *settings(x_tracers=count, y_tracers=count, end_step=1))
        for count in (0, 1000)
    )
    assert 0.1 < (plain != dotted).any(axis=2).mean() < 0.25


@pytest.mark.slow
def test_many_pass_through_a_checkpoint_and_a_dump_in_batches(tmp_path):
    arguments = [deck_of("tracers_periodic"), *settings(x_tracers=301, y_tracers=199)]
    whole = run(*arguments, "--dump=whole", "--set=end_step=70", folder=tmp_path)
    run(*arguments, "--checkpoint=c.h5", "--set=end_step=30", ranks=3, folder=tmp_path)
    arguments += ["--restart=c.h5", "--dump=rest", "--set=end_step=70"]
    assert run(*arguments, ranks=4, folder=tmp_path).report["tracers"] == whole.report["tracers"]
    rows = read_tracers(tmp_path / "rest/tracers.csv")
    assert [row[0] for row in rows] == list(range(301 * 199))
    assert rows == read_tracers(tmp_path / "whole/tracers.csv")


def test_a_stored_checkpoint_restarts_only_its_own_lattice(tmp_path):
    result = run(OUTFLOW, "--restart", STORED, "--dump=.", folder=tmp_path)
    assert_known_tracers("tracers_outflow", result, tmp_path)
    assert (result.report["summaries"][0]["step"], result.report["tracers"]["removed"]) == (70, 75)
    other = run(OUTFLOW, "--restart", STORED, *settings(x_tracers=0, y_tracers=0))
    assert (other.code, "another problem: its x_tracers is 11" in other.stderr) == (2, True)


def put(name, value):
    return lambda file: file[name].__setitem__(3, value)


@cases(
    "edit",
    quick=[put("tracer_x", 1.5), put("tracer_id", 88)],
    slow=[
        put("tracer_x", -0.0),
        put("tracer_y", 1e9),
        put("tracer_y", np.nan),
        lambda file: file.pop("tracer_id"),
        lambda file: file.attrs.modify("tracers_removed", 0),
        lambda file: file.attrs.modify("tracer_count", -1),
    ],
)
def test_altered_tracers_are_refused(edit, tmp_path):
    with h5py.File(shutil.copy(STORED, tmp_path / "c.h5"), "r+") as file:
        edit(file)
    result = run(OUTFLOW, "--restart=c.h5", folder=tmp_path)
    assert (result.code, "altered" in result.stderr) == (2, True), result.stderr


def test_a_report_judges_the_tracers_too(tmp_path):
    good = run(OUTFLOW).report
    bad = json.loads(json.dumps(good))
    bad["tracers"]["digest"] = 16 * "1"
    paths = saved(tmp_path, [good, bad])
    assert run(OUTFLOW, "--expect", paths[0]).report["test"]["passed"]
    missed = run(OUTFLOW, "--expect", paths[1])
    assert (missed.code, "13 tracers ended with digest" in missed.stderr) == (1, True)
    assert run(OUTFLOW, "--expect", paths[0], *settings(x_tracers=0, y_tracers=0)).code == 1


@pytest.mark.slow
def test_clover_compare_looks_at_the_tracers(tmp_path):
    good, without = (run(OUTFLOW, *settings(x_tracers=n, y_tracers=n)).report for n in (3, 0))
    bad = json.loads(json.dumps(good))
    bad["tracers"]["digest"], bad["run"]["label"] = 16 * "1", "other"
    paths = saved(tmp_path, [good, bad, without])
    tool("tools/compare_runs.py", *paths, "--out=out", folder=tmp_path)
    rows = [row for row in csv_rows(tmp_path / "out/compare.csv") if row["region"] == "whole run"]
    assert [row["answer"] for row in rows] == ["reference", "digests differ", "not comparable"]


@cases("name", quick=["tracers.csv"], slow=["tracers.xmf", "tracers.00000.00001.00000.vtk"])
def test_their_files_are_not_written_over_a_deck(name, tmp_path):
    (tmp_path / name).write_text(WIND)
    result = run(name, "--dump=.", "--set=visit_frequency=9", folder=tmp_path)
    assert (result.code, (tmp_path / name).read_text()) == (2, WIND)
