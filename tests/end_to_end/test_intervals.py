"""Files that are written evenly in time."""

import math
from itertools import pairwise

import pytest
from support.answers import assert_known_answer, deck_of
from support.running import run, settings


def steps_of(folder, pattern):
    return sorted(int(path.name.split(".")[-2]) for path in folder.glob(pattern))


def steps_that_reach(interval, summaries):
    return [
        now["step"]
        for before, now in pairwise(summaries)
        if math.floor(now["time"] / interval) > math.floor(before["time"] / interval)
    ]


def test_a_file_follows_the_first_step_to_reach_each_multiple(tmp_path):
    changes = settings(summary_frequency=1, visit_interval=0.37, image_interval=1.1)
    result = run(deck_of("overlap"), *changes, "--set=image_frequency=50", ranks=2, folder=tmp_path)
    assert_known_answer("overlap", result)
    summaries = result.report["summaries"]
    visits, images = (steps_that_reach(interval, summaries) for interval in (0.37, 1.1))
    assert 30 > len(visits) > len(images) > 0
    assert steps_of(tmp_path, "clover.00001.*.vtk") == sorted({0, *visits, 90})
    assert steps_of(tmp_path, "*.png") == sorted({0, *images, 50, 90})
    assert " visit_interval=0.37\n image_interval=1.1\n" in result.log


@pytest.mark.parametrize(("interval", "every"), [(0.1, 10), (0.03, 3), (1e-320, 1), (1e300, 60)])
def test_even_steps_give_even_frames_whatever_the_rounding(interval, every, tmp_path):
    changes = settings(max_timestep=0.01, end_step=60, visit_interval=interval)
    assert run(*changes, deck="*clover\nstate 1 density=1 energy=1", folder=tmp_path).code == 0
    assert steps_of(tmp_path, "*.vtk") == list(range(0, 61, every))


def test_a_restart_keeps_the_beat_and_may_change_it(tmp_path):
    summaries = run(deck_of("overlap"), "--set=summary_frequency=1").report["summaries"]
    run(deck_of("overlap"), "--checkpoint=c.h5", "--set=end_step=40", folder=tmp_path)
    run(deck_of("overlap"), "--restart=c.h5", "--set=visit_interval=0.37", folder=tmp_path)
    expected = {40, *steps_that_reach(0.37, summaries[40:]), 90}
    assert steps_of(tmp_path, "*.vtk") == sorted(expected)
