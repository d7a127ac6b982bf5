"""No output of a run replaces an input or another output, however the two are spelt."""

import os
import shutil

import pytest
from support.answers import deck_of
from support.cases import cases, rotated
from support.running import BINARY, run
from support.shims import shim

FILMED = [deck_of("two_steps"), "--set=visit_frequency=1", "--set=image_frequency=1"]
IMPLIED = ["clover.out", "clover.visit", "clover.xmf", "clover.xdmf", "clover.00002.png"]
IMPLIED += ["clover.00001.00001.00001.vtk"]
OPTIONS = ["--out", "--json", "--trace", "--checkpoint"]


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def assert_refused(folder, role, *arguments, **options):
    before = contents(folder)
    result = run("--json=/dev/null", *arguments, folder=folder, **options)
    assert (result.code, f"would overwrite {role}" in result.stderr) == (2, True), result.stderr
    assert contents(folder) == before


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    """For each kind: a good file, and how to give one to a run."""
    folder = tmp_path_factory.mktemp("inputs")
    run(deck_of("one_step"), "--checkpoint=c.h5", "--json=r.json", folder=folder)
    return {
        "the deck": (deck_of("two_steps"), "--file"),
        "the report that is expected": (folder / "r.json", "--expect"),
        "the checkpoint to restart from": (folder / "c.h5", "--restart"),
    }


ROLES = ["the deck", "the checkpoint to restart from", "the report that is expected"]


@rotated(
    role=ROLES,
    name=IMPLIED,
    place=[os.rename, os.link, os.symlink],
    times=2,
    quick=[
        (ROLES[0], "clover.00002.png", os.rename),
        (ROLES[1], "clover.out", os.link),
        (ROLES[2], IMPLIED[-1], os.symlink),
    ],
)
def test_an_input_under_an_outputs_own_name(role, name, place, inputs, tmp_path):
    source, option = inputs[role]
    place(shutil.copy(source, tmp_path / "input"), tmp_path / name)
    given = f"../{tmp_path.name}/{name}" if place is os.rename else "input"
    deck = [] if option == "--file" else FILMED[:1]
    assert_refused(tmp_path, role, *deck, *FILMED[1:], option, given)


@rotated(
    role=ROLES, output=OPTIONS, times=2, quick=[(ROLES[1], "--checkpoint"), (ROLES[0], "--json")]
)
def test_an_input_that_an_option_names_as_an_output(role, output, inputs, tmp_path):
    source, option = inputs[role]
    shutil.copy(source, tmp_path / "input")
    (tmp_path / "link.json").symlink_to("input")
    arguments = [*FILMED[: option != "--file"], option, "input", output, "link.json"]
    if (option, output) == ("--restart", "--checkpoint"):
        assert run(*arguments, folder=tmp_path).code == 0
    else:
        assert_refused(tmp_path, role, *arguments, ranks=2)


@cases(
    "arguments",
    quick=[
        ["--json=./clover.out"],
        ["--json=ahead", "--checkpoint=c.h5"],
        ["--dump=d", "--json=d/../d/fields.txt"],
        ["--out=ahead_of_step"],
    ],
    slow=[
        ["--checkpoint=clover.00001.png"],
        ["--checkpoint=clover.xmf"],
        ["--out=clover.visit"],
        ["--dump=d", "--checkpoint=d"],
    ],
)
def test_two_outputs_that_do_not_exist_yet(arguments, tmp_path):
    (tmp_path / "ahead").symlink_to("c.h5")
    (tmp_path / "ahead_of_step").symlink_to("clover.00000.00001.00002.vtk")
    assert_refused(tmp_path, "the", *FILMED, *arguments)


@cases("output", quick=["--trace"], slow=OPTIONS)
def test_a_tools_library_that_the_loader_found(output, tmp_path):
    library = shim("listing_tool", tmp_path).rename(tmp_path / "tool.json")
    env = {"KOKKOS_TOOLS_LIBS": library.name, "LD_LIBRARY_PATH": tmp_path}
    assert_refused(tmp_path, "a library", *FILMED, output, library, env=env)


def test_the_program_itself(tmp_path):
    copy = shutil.copy(BINARY, tmp_path)
    assert_refused(tmp_path, "this program", *FILMED, "--checkpoint=clover_leaf", binary=copy)


def test_what_only_looks_like_a_clash_runs(tmp_path):
    (tmp_path / "kept").mkdir()
    shutil.copy(deck_of("two_steps"), tmp_path / "kept/clover.00001.png")
    arguments = ["kept/clover.00001.png", *FILMED[1:], "--checkpoint=kept/clover.00002.png"]
    arguments += ["--dump=.", "--out=/dev/null", "--json=/dev/null"]
    for _ in range(2):
        assert run(*arguments, folder=tmp_path).code == 0
