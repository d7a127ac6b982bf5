"""Pictures of derived quantities, and of both sides of an axis."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support.cases import cases, rotated
from support.fields import read_fields
from support.package import clover_leaf
from support.pictured import pictured
from support.running import WAYS, run, settings

BURST = """*clover
state 1 density=1 pressure=1 xvel=0.3
state 2 density=3 pressure=9 xvel=2 geometry=circle xmin=0.1 ymin=0.1 radius=0.45
state 3 density=0.3 pressure=2 yvel=1 geometry=circle xmin=1.9 ymin=0.8 radius=0.3
x_cells=32 y_cells=32 xmax=2 ymax=1 end_step=10
"""
SIDES = {
    "walls": "",
    "torus": "x_boundary=periodic y_boundary=periodic",
    "open": "left_boundary=inflow right_boundary=outflow y_boundary=inflow",
    "can": "axisymmetric x_boundary=periodic top_boundary=outflow",
}
FIELDS = ["schlieren", "vorticity", "mach"]
KEY_HEIGHT, INK, FIRST = 68, 255, "clover.00000.png"


@dataclass
class Picture:
    data: bytes
    shades: np.ndarray  # of the field alone, with rows from the bottom
    colours: np.ndarray
    ends: tuple
    report: dict
    fields: dict

    def values(self, field):
        return pictured(field, self.fields, self.report["run"]["settings"])

    def on_cells(self, shape):
        rows, columns = (
            ((np.arange(cells) + 0.5) * pixels / cells).astype(int)
            for cells, pixels in zip(shape, self.shades.shape, strict=True)
        )
        return self.shades[np.ix_(rows, columns)]


def last_picture(deck, field, *arguments, name="*.png", **options):
    with tempfile.TemporaryDirectory() as folder:
        shown = settings(image_field=field, image_frequency=1000)
        result = run("--dump=.", *shown, *arguments, deck=deck, folder=folder, **options)
        assert result.code == 0, result.stderr
        path = max(Path(folder).glob(name))
        with Image.open(path) as image:
            words = image.info["Description"].split()
            assert words[0] == field
            return Picture(
                path.read_bytes(),
                np.array(image, dtype=int)[:-KEY_HEIGHT][::-1],
                np.reshape(image.getpalette(), (-1, 3)),
                (float(words[2]), float(words[4])),
                result.report,
                read_fields(Path(folder, "fields.txt")),
            )


def shades_of(field, values, least, most):
    """By the scales that the manual gives, before rounding."""
    if field == "schlieren":
        return 253 * np.expm1(-20 * np.interp(values, [least, most], [0, 1])) / np.expm1(-20)
    if field in ("vorticity", "mach"):
        pivot, values = int(field == "mach"), np.clip(values, least, most)
        below = np.interp(values, [least, min(pivot, most)], [0, 126])
        return np.where(values < pivot, below, np.interp(values, [pivot, most], [127, 253]))
    return np.interp(values, [least, most], [0, 253])


def assert_shows(picture, field, values):
    error = picture.on_cells(values.shape) - shades_of(field, values, *picture.ends)
    # Rounding may put a value on either side of a pivot.
    is_clear = np.abs(values - (field == "mach")) > 1e-12
    assert np.abs(error[is_clear]).max() < 0.501


@rotated(field=FIELDS, sides=SIDES, times=3, quick=[("schlieren", "torus"), ("vorticity", "can")])
def test_every_cell_has_its_shade_at_every_kind_of_side(field, sides):
    picture = last_picture(BURST + SIDES[sides], field)
    values = picture.values(field)
    most = np.abs(values).max()
    least = {"schlieren": 0, "vorticity": -most, "mach": values.min()}[field]
    assert picture.ends == pytest.approx((least, most), rel=1e-12)
    assert_shows(picture, field, values)


@cases(
    ("field", "ends"),
    quick=[("mach", (2, 2))],
    slow=[("schlieren", (0, 5)), ("vorticity", (-7, 7))],
)
def test_a_linear_field_has_its_exact_value_in_every_cell(field, ends, tmp_path):
    deck = BURST + "x_boundary=outflow y_boundary=outflow gamma=2"
    with clover_leaf.Solver(deck) as solver:
        x, y = np.meshgrid(*solver.coordinates("density"))
        solver["density"], solver["energy"] = 1 + 3 * x + 4 * y, 3.125
        x, y = np.meshgrid(*solver.coordinates("xvel"))
        solver["xvel"], solver["yvel"] = (3, 4) if field == "mach" else (x - 2 * y, 5 * x + y)
        solver.save(tmp_path / "c.h5")
    picture = last_picture(deck, field, "--restart", tmp_path / "c.h5", name=FIRST)
    assert picture.ends == pytest.approx(ends, rel=1e-14)
    assert np.unique(picture.shades).tolist() == [127 if field == "mach" else 253]


@rotated(
    field=FIELDS,
    sides=SIDES,
    way=WAYS,
    ranks=[1, 2, 4],
    times=2,
    quick=[("schlieren", "can", "per-kernel", 4)],
)
def test_a_picture_and_the_answer_are_the_same_in_every_way(field, sides, way, ranks):
    deck, (binary, arguments) = BURST + SIDES[sides], WAYS[way]
    other = last_picture(
        deck, field, *arguments, "--set=image_frequency=3", binary=binary, ranks=ranks
    )
    assert other.data == last_picture(deck, field).data
    assert other.report["digest"] == run(deck=deck).digest


@cases("field", quick=["schlieren"], slow=["vorticity"])
def test_a_pixel_shows_the_strongest_of_the_cells_that_it_covers(field):
    deck = BURST + "x_boundary=periodic"
    fine = settings(x_cells=5 * 1024, y_cells=4, end_step=2)
    picture = last_picture(deck, field, *fine)
    under = picture.values(field).reshape(4, 1024, 5)
    assert picture.ends[1] == pytest.approx(np.abs(under).max(), rel=1e-12)
    shown, shades = picture.on_cells((4, 1024)), shades_of(field, under, *picture.ends)
    zero = 126.5 if field == "vorticity" else 0
    assert np.abs(np.abs(shown - zero) - np.abs(shades - zero).max(axis=2)).max() < 0.501
    assert np.abs(shown[..., None] - shades).min(axis=2).max() < 1.01, "and has that cell's sign"
    assert last_picture(deck, field, *fine, ranks=3).data == picture.data


@pytest.mark.slow
@pytest.mark.parametrize("field", FIELDS)
def test_ranks_that_share_pixels_along_the_radius_draw_the_same(field):
    fine = [BURST + SIDES["can"], field, *settings(x_cells=8, y_cells=1900, end_step=30)]
    assert last_picture(*fine, ranks=3).data == last_picture(*fine).data


@cases("field", quick=["yvel"], slow=["density", "xvel"])
def test_the_far_side_of_the_axis_is_the_mirror_image(field):
    picture = last_picture(BURST + SIDES["can"], field)
    values = picture.values(field)
    assert picture.shades.shape == (1024, 1024)
    assert picture.ends == pytest.approx((values.min(), values.max()), rel=1e-12)
    assert_shows(picture, field, values)


def test_tracers_are_drawn_on_both_sides_of_the_axis():
    shades = last_picture(BURST + "axisymmetric x_tracers=5 y_tracers=3", "density").shades
    assert np.count_nonzero(shades == INK) == 2 * 15 * 4
    assert np.array_equal(shades, shades[::-1])


@cases(
    ("field", "given", "ends"),
    quick=[("vorticity", "image_max=2", (-2, 2))],
    slow=[
        ("vorticity", "image_min=-3", (-3, 3)),
        ("vorticity", "image_min=-1 image_max=4", (-1, 4)),
        ("schlieren", "image_max=3", (0, 3)),
        ("schlieren", "image_min=1 image_max=30", (1, 30)),
        ("mach", "image_min=0 image_max=0.5", (0, 0.5)),
    ],
)
def test_the_deck_sets_the_ends_of_a_scale(field, given, ends):
    picture = last_picture(BURST + given, field)
    values = picture.values(field)
    assert picture.ends == ends
    assert_shows(picture, field, values)


@pytest.mark.slow
def test_a_logarithmic_schlieren_spans_four_decades():
    picture = last_picture(BURST + "image_log", "schlieren")
    values = picture.values("schlieren")
    assert picture.ends == pytest.approx((values.max() / 1e4, values.max()), rel=1e-12)
    decades = np.log10(np.maximum(values, picture.ends[0]) / picture.ends[0])
    assert np.abs(picture.on_cells(values.shape) - 253 * decades / 4).max() < 0.501


@pytest.mark.slow
@pytest.mark.parametrize("field", ["schlieren", "vorticity"])
def test_gas_at_rest_is_white(field):
    picture = last_picture("*clover\nstate 1 density=1 pressure=1\nend_step=1", field)
    assert (picture.ends, picture.colours[picture.shades].min() > 240) == ((0, 0), True)


@pytest.mark.slow
def test_cold_gas_that_moves_takes_the_top_colour_and_leaves_the_scale_alone():
    picture = last_picture(BURST, "mach", "--set=state 3 pressure=0", name=FIRST)
    assert picture.ends[1] < 10
    assert picture.on_cells((32, 32))[25, 30] == 253


@cases(
    ("field", "line", "message"),
    quick=[
        ("vorticity", "image_log", "image_log cannot show vorticity"),
        ("vorticity", "image_min=0", "image_min is 0, but image_field=vorticity has a scale cent"),
        ("mach", "image_max=0", "image_max is 0, but image_field=mach is never below zero"),
    ],
    slow=[
        ("vorticity", "image_max=-1", "image_max is -1, but image_field=vorticity has a scale"),
        ("schlieren", "image_min=-1", "image_min is -1, but image_field=schlieren is never below"),
        ("schlieren", "image_min=0 image_log", "image_log needs image_min and image_max to be"),
    ],
)
def test_a_scale_that_makes_no_sense_is_refused_by_line(field, line, message):
    result = run("--check", deck=f"{BURST}{line}\nimage_field={field}")
    assert (result.code, f"clover.in:6: {message}" in result.stderr) == (2, True), result.stderr
