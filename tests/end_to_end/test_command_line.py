import os
import re

import pytest
from support.answers import assert_known_answer, deck_of
from support.cases import cases
from support.running import ROOT, run, settings, variant


@cases("form", quick=[["--in=x", "--file={}"]], slow=[["{}"], ["--file", "{}"], ["--in={}"]])
def test_ways_to_name_the_deck(form):
    assert_known_answer("walls", run(*[word.format(deck_of("walls")) for word in form]))


def test_without_a_deck_test_problem_1_runs():
    result = run()
    assert_known_answer("tube_x", result)
    assert "no clover.in" in result.stderr
    assert result.report["test"]["passed"]


def test_set_wins_over_the_deck_and_the_last_repeat_wins():
    result = run("--set", "end_step=5", deck_of("one_step"), "--set=END_STEP=2")
    assert_known_answer("two_steps", result)


@cases(
    ("arguments", "cause"),
    quick=[
        (["--shedule=fused"], "did you mean --schedule?"),
        (["--colour"], "unknown option --colour"),
        (["--backend=metal"], "openmp or cuda"),
        (["--out", "--quiet"], "--out needs a value"),
        (["--decomposition=3x1"], "needs 3 ranks"),
        (["--set", "x_cells=0"], "--set: x_cells must be more than zero"),
        (["missing.in"], "missing.in: No such file"),
    ],
    slow=[
        (["--schedule=fast"], "fused or per-kernel"),
        (["--prof"], "unknown option --prof"),
        (["-help"], "did you mean --help?"),
        (["--out"], "--out needs a value"),
        (["--trace=run.txt"], "ends in .svg or .json"),
        (["--quiet=1"], "takes no value"),
        (["--staging-buffer=maybe"], "true, false or auto"),
        (["--decomposition=2"], "two counts"),
        (["--set", "colour=blue"], "unknown keyword 'colour'"),
        (["a.in", "b.in"], "two decks"),
        (["."], "Is a directory"),
    ],
)
def test_refusals(arguments, cause):
    # One of each stage that can refuse: the options, the deck, the cut and the solver.
    stages = ["--colour", "missing.in", "--decomposition=3x1", "--backend=metal"]
    result = run(*arguments, ranks=2 if arguments[0] in stages else 1)
    assert result.code == 2
    assert result.stderr.count(cause) == 1
    assert result.log is None


def test_a_decomposition_is_followed_or_refused():
    result = run(deck_of("walls"), "--decomposition=4x1", ranks=4)
    assert result.report["run"]["decomposition"] == [4, 1]
    assert "parts of fewer than 6" in run("--decomposition=1x2", ranks=2).stderr


def test_ranks_that_a_small_mesh_cannot_use_stay_idle():
    result = run(deck_of("beyond_wall"), ranks=5)
    assert_known_answer("beyond_wall", result)
    assert "shared by 4 of the 5 ranks" in result.stderr


@cases("ranks", quick=[2], slow=[1, 3])
def test_ranks_share_the_cores_unless_told_otherwise(ranks):
    unbound = {"OMPI_MCA_hwloc_base_binding_policy": "none"}
    result = run(deck_of("walls"), ranks=ranks, threads=None, env=unbound)
    assert result.report["run"]["threads"] == max(len(os.sched_getaffinity(0)) // ranks, 1)


def test_the_header_tells_how_the_run_is_made():
    result = run(deck_of("walls"), ranks=2, threads=2, env={"OMP_PROC_BIND": "spread"})
    for line in [
        "Ranks +2, as 2x1",
        "Threads +2 a rank, bound spread",
        "Back end +openmp",
        "Schedule +fused",
        "Vector width +[248] doubles",
    ]:
        assert re.search(line, result.log)
        assert re.search(line, result.stdout)


def test_check_prints_the_plan_and_writes_nothing():
    result = run(deck_of("bm16_short"), "--check", *settings(end_step=3), ranks=2)
    assert (result.code, result.log, result.report) == (0, None, None)
    assert re.search(
        r"as 1x2.*Memory +2\d\d\.\d MiB a rank.*end_step=3\n", result.stdout, re.DOTALL
    )


def test_quiet_keeps_the_steps_in_the_log_alone():
    loud, quiet = run(), run("--quiet")
    assert loud.stdout.count(" Step  ") == len(quiet.step_lines) == 75
    assert " Step  " not in quiet.stdout
    assert "Outcome: PASSED" in quiet.stdout


def test_help_version_and_list_run_nothing():
    for option, text in [
        ("--help", "Examples:"),
        ("--version", "-fno-fast-math -ffp-contract=off"),
        ("--list", "openmp 0:"),
    ]:
        result = run(option, ranks=2)
        assert (result.code, result.log, result.stdout.count(text)) == (0, None, 1)


@pytest.mark.parametrize("option", ["--help", "--man-page"])
def test_help_points_to_the_page_that_has_the_keywords(option):
    page = re.search(r"\w+\.md", run(option).stdout)[0]
    assert "| `timestep_factor` |" in (ROOT / "docs" / page).read_text()


@pytest.mark.slow
def test_version_names_the_parts_that_are_left_out():
    bare = run("--version", binary=variant("portable")).stdout
    assert len(re.findall("(MPI|OpenMP|CUDA) +not built in", bare)) == 3


def test_gpu_options_are_harmless_on_the_cpu():
    assert_known_answer("tube_x", run("--device=7", "--staging-buffer=false", ranks=2))
