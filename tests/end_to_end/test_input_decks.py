"""The decks that scripts ask for by name hold the problems that those names stand for."""

import csv
import re
from pathlib import Path

import pytest
from support.cases import cases
from support.making import shell
from support.running import ROOT, run, settings

with open(Path(__file__).with_name("usual_decks.tsv")) as table:
    USUAL = {row["name"]: row for row in csv.DictReader(table, delimiter="\t")}
DECKS = ROOT / "InputDecks"
ANSWERS = sorted(path.stem for path in DECKS.glob("answers/*.json"))
# What a dash in the table stands for.
DEFAULTS = {"end_time": "10", "end_step": "640000", "test_problem": "0"}


def box(text):
    return dict(zip(["xmin", "xmax", "ymin", "ymax"], text.split(), strict=True))


def assert_holds(text, expected):
    found = dict(re.findall(r"(\w+)=(\S+)", text))
    assert {name: float(found[name]) for name in expected} == {
        name: float(value) for name, value in expected.items()
    }


def test_the_folder_has_every_usual_name():
    assert sorted(path.name for path in DECKS.glob("*.in")) == sorted(USUAL)


@pytest.mark.parametrize("name", USUAL)
def test_a_deck_is_tidy_and_holds_its_problem(name):
    row = USUAL[name]
    cells = {key: row[key] for key in ["x_cells", "y_cells"]}
    result = run(DECKS / name, "--check", "--strict")
    if f"a mesh of {row['x_cells']}x{row['y_cells']} cells needs" in result.stderr:
        cells = {"x_cells": 100, "y_cells": 100}
        result = run(DECKS / name, "--check", "--strict", *settings(**cells))
    assert result.code == 0, result.stderr

    deck = result.stdout.split("*clover\n")[1]
    first, second = re.findall(r"^ state .*", deck, re.MULTILINE)
    at_rest = {"xvel": 0, "yvel": 0}
    assert_holds(first, {"density": row["state_1_density"], "energy": 1} | at_rest)
    assert_holds(second, {"density": 1, "energy": 2.5} | at_rest | box(row["state_2_box"]))
    assert "geometry=rectangle" in second
    assert_holds(
        deck.split(second)[1],
        cells
        | box(row["domain"])
        | {"initial_timestep": 0.04, "max_timestep": 0.04, "timestep_rise": 1.5}
        | {key: default if row[key] == "-" else row[key] for key, default in DEFAULTS.items()},
    )


@pytest.mark.parametrize("number", [1, 2, 3, 4, 5, 168, 287, 487])
def test_a_test_problem_is_also_under_its_number(number):
    result = run(ROOT / f"decks/test_problem_{number}.in", "--check", "--strict")
    assert f" test_problem={number}\n" in result.stdout, result.stderr


def run_expecting(name, *arguments):
    return run(DECKS / f"{name}.in", "--expect", DECKS / f"answers/{name}.json", *arguments)


@pytest.mark.parametrize("name", ANSWERS)
def test_a_shipped_answer_has_the_settings_of_its_deck(name):
    result = run_expecting(name, "--check", *settings(x_cells=7))
    assert "these differ: x_cells\n" in result.stderr


@cases("name", quick=["clover_sodx", "clover_bm_short"], slow=["clover_sody", "clover_sodxy"])
def test_a_deck_gives_its_shipped_answer(name):
    assert "This test is considered PASSED" in run_expecting(name).log
    assert run_expecting(name, *settings(end_step=2)).code == 1


def test_no_deck_is_kept_in_two_files():
    files = {path.resolve() for path in [*DECKS.glob("*.in"), *(ROOT / "decks").iterdir()]}
    decks = {tuple(sorted(re.sub("!.*", "", path.read_text()).split())) for path in files}
    assert len(decks) == len(files)


def test_the_deck_at_the_top_is_a_copy_that_scripts_may_overwrite():
    top = ROOT / "clover.in"
    assert not top.is_symlink()
    assert not any(path.samefile(top) for path in ROOT.glob("*[dD]ecks/*"))


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs the repository")
def test_the_deck_at_the_top_is_shipped_as_the_short_benchmark():
    shipped = shell("git show HEAD:clover.in", ROOT).stdout
    assert shipped == (DECKS / "clover_bm_short.in").read_text()
