"""VTK, the text dump and pictures."""

import json
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from support.answers import FOLDER, assert_known_answer, deck_of
from support.cases import cases
from support.fields import read_fields, run_for_fields
from support.interrupting import limited
from support.running import BINARY, run, settings, variant
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonExecutionModel import vtkStreamingDemandDrivenPipeline
from vtkmodules.vtkIOLegacy import vtkRectilinearGridReader
from vtkmodules.vtkIOXdmf2 import vtkXdmfReader

KNOWN = {
    name.replace("vel", "_vel"): np.array(rows)
    for name, rows in read_fields(FOLDER / "overlap.fields").items()
}
ORIGIN, SPACING = (-5, -4), (10 / 41, 8 / 34)
SHAPES = {name: KNOWN[name].shape for name in KNOWN} | dict.fromkeys(
    ["pressure", "viscosity"], (34, 41)
)


def overlap(*arguments, backend="openmp", **options):
    binary = {"cuda": variant("emulated"), "openmp": BINARY, "sanitized": variant("sanitized")}[
        backend
    ]
    return run(
        deck_of("overlap"),
        *(["--backend=cuda"] * (backend == "cuda")),
        *arguments,
        binary=binary,
        **options,
    )


def read_grid(path):
    reader = vtkRectilinearGridReader(file_name=str(path))
    reader.Update()
    return reader.GetOutput()


def assemble(grids):
    """Whole fields, from pieces that are placed by their own coordinates."""
    fields = {name: np.full(shape, np.nan) for name, shape in SHAPES.items()}
    for grid in grids:
        x, y = vtk_to_numpy(grid.GetXCoordinates()), vtk_to_numpy(grid.GetYCoordinates())
        i, j = round((x[0] - ORIGIN[0]) / SPACING[0]), round((y[0] - ORIGIN[1]) / SPACING[1])
        assert x.tolist() == [ORIGIN[0] + (i + k) * SPACING[0] for k in range(len(x))]
        for name, whole in fields.items():
            on_cells = not name.endswith("vel")
            values = vtk_to_numpy(
                (grid.GetCellData() if on_cells else grid.GetPointData()).GetArray(name)
            )
            height, width = len(y) - on_cells, len(x) - on_cells
            whole[j : j + height, i : i + width] = values.reshape(height, width)
    return fields


def assert_known_fields(fields):
    for name, known in KNOWN.items():
        assert np.array_equal(fields[name], known), name


@pytest.fixture(scope="module")
def viscosity(tmp_path_factory):
    folder = tmp_path_factory.mktemp("one_rank")
    overlap("--schedule=per-kernel", *settings(visit_frequency=1000), folder=folder)
    return assemble([read_grid(folder / "clover.00000.00001.00090.vtk")])["viscosity"]


@cases(
    ("backend", "ranks", "schedule"),
    quick=[("sanitized", 2, "fused"), ("cuda", 4, "fused")],
    slow=[("openmp", 1, "fused"), ("openmp", 6, "per-kernel"), ("cuda", 2, "per-kernel")],
)
def test_vtk_holds_the_known_fields(backend, ranks, schedule, viscosity, tmp_path):
    arguments = ["--schedule", schedule, *settings(visit_frequency=35, image_frequency=45)]
    result = overlap(*arguments, backend=backend, ranks=ranks, folder=tmp_path)
    assert_known_answer("overlap", result)
    names = [
        f"clover.{rank:05}.00001.{step:05}.vtk" for step in (0, 35, 70, 90) for rank in range(ranks)
    ]
    assert (tmp_path / "clover.visit").read_text().splitlines() == [f"!NBLOCKS {ranks}", *names]

    grids = [read_grid(tmp_path / name) for name in names[-ranks:]]
    fields = assemble(grids)
    assert_known_fields(fields)
    assert np.array_equal(fields["pressure"], (1.4 - 1) * KNOWN["density"] * KNOWN["energy"])
    assert np.array_equal(fields["viscosity"], viscosity)
    assert viscosity.min() == 0 < viscosity.max()
    assert grids[0].GetFieldData().GetArray("TIME").GetValue(0) == result.report["final"]["time"]


def series(folder):
    """The times in the ParaView index, and the grids at the last of them."""
    assert (folder / "clover.xmf").read_text() == (folder / "clover.xdmf").read_text()
    # This is the reader that pyvista.read takes for that suffix.
    reader = vtkXdmfReader(file_name=str(folder / "clover.xdmf"))
    reader.UpdateInformation()
    times = reader.GetOutputInformation(0).Get(vtkStreamingDemandDrivenPipeline.TIME_STEPS())
    reader.UpdateTimeStep(times[-1])
    blocks = reader.GetOutputDataObject(0)
    return list(times), [blocks.GetBlock(k) for k in range(blocks.GetNumberOfBlocks())]


def test_many_ranks_open_as_one_time_series(tmp_path):
    result = overlap(*settings(visit_frequency=30, summary_frequency=30), ranks=4, folder=tmp_path)
    times, grids = series(tmp_path)
    assert times == [summary["time"] for summary in result.report["summaries"]]
    assert_known_fields(assemble(grids))


IN_PARAVIEW = """
import json, sys
from paraview.simple import OpenDataFile
reader = OpenDataFile(sys.argv[1])
reader.UpdatePipeline(reader.TimestepValues[-1])
array = reader.CellData["density"] or reader.PointData["id"]
cells = reader.GetDataInformation().GetNumberOfCells()
print(json.dumps([len(reader.TimestepValues), cells, *array.GetRange()]))
"""


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pvpython"), reason="needs ParaView")
@pytest.mark.parametrize("ranks", [1, 4])
def test_paraviews_default_reader_opens_the_indexes(ranks, tmp_path):
    def opened(name):
        command = ["pvpython", tmp_path / "open.py", tmp_path / name]
        return json.loads(subprocess.check_output(command))

    (tmp_path / "open.py").write_text(IN_PARAVIEW)
    overlap(*settings(visit_frequency=30, x_tracers=2, y_tracers=1), ranks=ranks, folder=tmp_path)
    assert opened("clover.xdmf") == [4, 34 * 41, KNOWN["density"].min(), KNOWN["density"].max()]
    assert opened("tracers.xdmf") == [4, 2, 0, 1]


def test_a_restart_continues_the_series_and_a_new_run_replaces_it(tmp_path):
    def steps():
        return [
            int(line.split(".")[3])
            for line in (tmp_path / "clover.visit").read_text().splitlines()[1::2]
        ]

    options = {"ranks": 2, "folder": tmp_path}
    overlap("--checkpoint=c.h5", *settings(visit_frequency=20, end_step=45), **options)
    overlap("--restart=c.h5", *settings(visit_frequency=20), **options)
    assert steps() == [0, 20, 40, 45, 60, 80, 90]
    assert len(series(tmp_path)[0]) == 7
    overlap(*settings(visit_frequency=20, end_step=5), **options)
    assert steps() == [0, 5]
    assert len(series(tmp_path)[0]) == 2


@cases(("name", "ranks"), quick=[("overlap", 6)], slow=[("walls", 1)])
def test_the_dump_holds_the_known_fields(name, ranks):
    assert run_for_fields(deck_of(name), ranks=ranks)[1] == read_fields(FOLDER / f"{name}.fields")


def test_a_picture_shows_the_field_upright_with_its_range(tmp_path):
    overlap(*settings(image_frequency=50), folder=tmp_path)
    assert sorted(path.name for path in tmp_path.glob("*.png")) == [
        f"clover.000{step}.png" for step in ("00", "50", "90")
    ]
    picture, density = Image.open(tmp_path / "clover.00090.png"), KNOWN["density"]
    assert [float(word) for word in picture.info["Description"].split()[2:5:2]] == [
        density.min(),
        density.max(),
    ]
    rows, columns = (
        818 - ((np.arange(34) + 0.5) * 819 / 34).astype(int),
        ((np.arange(41) + 0.5) * 1024 / 41).astype(int),
    )
    levels = np.array(picture)[np.ix_(rows, columns)] / 253
    assert np.abs(levels - (density - density.min()) / np.ptp(density)).max() <= 0.5 / 253
    lightness = np.array(picture.getpalette()).reshape(-1, 3)[:254:8] @ [0.299, 0.587, 0.114]
    assert (np.diff(lightness) > 0).all()


def test_a_picture_of_a_field_on_nodes_shows_each_cells_mean(tmp_path):
    overlap(*settings(image_frequency=90, image_field="yvel"), folder=tmp_path)
    words = Image.open(tmp_path / "clover.00090.png").info["Description"].split()
    nodes = KNOWN["y_vel"]
    means = (nodes[:-1, :-1] + nodes[:-1, 1:] + nodes[1:, :-1] + nodes[1:, 1:]) / 4
    assert (words[0], float(words[2]), float(words[4])) == ("yvel", means.min(), means.max())


@cases("field", quick=["speed"], slow=["energy", "pressure"])
def test_a_picture_is_the_same_on_any_ranks(field, tmp_path):
    def picture(ranks):
        overlap(
            *settings(image_frequency=9, image_field=field, end_step=9),
            ranks=ranks,
            folder=tmp_path,
        )
        return (tmp_path / "clover.00009.png").read_bytes()

    alone = picture(1)
    assert alone == picture(6)
    assert f"{field} from".encode() in alone


@cases("name", quick=["clover.00001.00001.00010.vtk"], slow=["clover.00010.png"])
def test_a_full_disk_names_the_file_stops_every_rank_and_saves_the_state(name, tmp_path):
    (tmp_path / name).symlink_to("/dev/full")
    arguments = ["--checkpoint=c.h5", *settings(visit_frequency=10, image_frequency=10)]
    result = overlap(*arguments, ranks=3, folder=tmp_path)
    assert result.code == result.report["exit_code"] == 4
    assert f"cannot write {name}: No space left" in result.stderr
    resumed = overlap("--restart=c.h5", folder=tmp_path)
    assert_known_answer("overlap", resumed)
    assert resumed.report["summaries"][0]["step"] == 10


@pytest.mark.slow
def test_an_index_that_outgrows_the_disk_stays_whole(tmp_path):
    # A build without MPI, whose own files would not fit in this limit.
    arguments = ["--quiet", "--out=/dev/null", *settings(visit_frequency=1, summary_frequency=0)]
    options = {"binary": variant("inexact"), "prefix": limited("-f 40"), "folder": tmp_path}
    result = run(deck_of("tube_x"), *arguments, **options)
    assert (result.code, "cannot write clover.xmf" in result.stderr) == (4, True)
    times = ElementTree.parse(tmp_path / "clover.xmf").findall(".//Time")
    assert len(times) == result.report["final"]["step"] > 5


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "library"),
    [
        (["--set=image_interval=1"], "image_interval needs libpng"),
        (["--checkpoint=c.h5"], "HDF5"),
        (["--set=image_frequency=1"], "libpng"),
        (["--restart=c.h5"], "HDF5"),
        (["--set=checkpoint_frequency=1"], "HDF5"),
    ],
)
def test_a_build_without_the_library_refuses(arguments, library):
    result = run(*arguments, binary=variant("inexact"))
    assert (result.code, result.log) == (2, None)
    assert library in result.stderr
