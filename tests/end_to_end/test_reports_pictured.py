"""Pictures on a scale that the deck chooses."""

import numpy as np
import pytest
from PIL import Image
from support.cases import cases
from support.running import run, settings

STRIPES = """*clover
state 1 density=0.001 energy=0
state 2 density=0.1 energy=1 geometry=rectangle xmin=25 xmax=50 ymin=0 ymax=100
state 3 density=1 energy=10 geometry=rectangle xmin=50 xmax=75 ymin=0 ymax=100
state 4 density=10 energy=100 geometry=rectangle xmin=75 xmax=100 ymin=0 ymax=100
x_cells=4 y_cells=1 end_step=1 image_frequency=1
"""


@cases(
    ("scale", "levels"),
    quick=[
        ({"image_min": 0, "image_max": 2}, [0.0005, 0.05, 0.5, 1]),
        ({"image_log": 1, "image_min": 0.01, "image_max": 100}, [0, 0.25, 0.5, 0.75]),
    ],
    slow=[
        ({"image_min": 1}, [0, 0, 0, 1]),
        ({"image_log": 1}, [0, 0.5, 0.75, 1]),
        ({"image_log": 1, "image_field": "energy"}, [0, 0, 0.5, 1]),
    ],
)
def test_levels(scale, levels, tmp_path):
    assert run(*settings(**scale), deck=STRIPES, folder=tmp_path).code == 0
    shades = np.array(Image.open(tmp_path / "clover.00000.png"))[500, 128::256]
    assert shades / 253 == pytest.approx(levels, abs=0.51 / 253)


@pytest.mark.parametrize(
    "scale", [{"image_min": 2, "image_max": 2}, {"image_log": 1, "image_min": 0}]
)
def test_a_scale_that_cannot_be_drawn_is_refused(scale):
    result = run(*settings(**scale), deck=STRIPES)
    assert (result.code, "more than" in result.stderr) == (2, True)


@pytest.mark.parametrize("domain", [{"xmax": 80}, {"ymax": 80}])
def test_a_pictures_sides_are_even_as_video_needs(domain, tmp_path):
    run(*settings(**domain), deck=STRIPES, folder=tmp_path)  # 819 pixels of gas
    width, height = Image.open(tmp_path / "clover.00000.png").size
    assert (width % 2, height % 2) == (0, 0)
