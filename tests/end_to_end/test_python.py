"""The Python package, as `make python` leaves it in the checkout."""

import copy
import csv
import os
import pickle
import re
import threading

import h5py
import numpy as np
import pytest
from support import accurate
from support.answers import deck_of
from support.running import ROOT, run, settings
from support.scripts import ENDLESS, GAS, python

from clover_leaf import CloverError, CloverWarning, Solver

os.environ.setdefault("OMP_WAIT_POLICY", "passive")
pytestmark = pytest.mark.filterwarnings("ignore::clover_leaf.CloverWarning")


def solver_of(name, **options):
    return Solver(deck_of(name), **options)


def known_digest(name):
    return deck_of(name).with_suffix(".summary").read_text().split("digest")[1].split()[0]


@pytest.mark.parametrize("name", ["impact", "all_options"])
def test_it_gives_the_programs_answer(name):
    final = run(deck_of(name)).report["final"]
    with solver_of(name) as solver:
        solver.run()
        assert solver.finished
        assert solver.digest() == known_digest(name)
        assert solver.summary()._asdict().items() <= final.items()
        assert (solver.steps, solver.time) == (final["step"], final["time"])


@pytest.mark.parametrize(
    ("deck", "scheme", "arithmetic"),
    [(deck_of("impact"), "cloverleaf", "fast"), (accurate.deck_of("jet"), "accurate", "exact")],
)
def test_it_has_the_programs_arithmetics_and_schemes(deck, scheme, arithmetic, tmp_path):
    with Solver(deck, arithmetic="fast") as solver:
        solver.save(tmp_path / "start.h5")
        solver.step()
        solver.restore(tmp_path / "start.h5")
        solver.run()
        assert (solver.scheme, solver.arithmetic) == (scheme, arithmetic)
        assert solver.digest() == run(deck, "--arithmetic=fast").digest
    with pytest.raises(CloverError, match="exact or fast, not 'quick'"):
        Solver(deck, arithmetic="quick")


def test_a_restore_must_match_only_the_states_beyond_inflow_sides(tmp_path):
    jet, path = accurate.deck_of("jet").read_text(), tmp_path / "start.h5"
    Solver(jet).save(path)
    inner = "state 3 density=5 energy=1 geometry=point xmin=1 ymin=0.5\n*end"
    Solver(jet.replace("*end", inner)).restore(path)
    with pytest.raises(CloverError, match="state 2's xvel is 19"):
        Solver(jet.replace("xvel=19", "xvel=18")).restore(path)


def test_negative_energy_under_the_accurate_scheme_is_not_put_down_to_cloverleaf():
    with Solver(GAS + "scheme=accurate") as solver:
        solver["energy"] = np.where(np.eye(*solver.shape), -0.01, 1)
        solver.step()
        assert solver.warnings[0].endswith("no sound speed, and the run goes on")


def test_advancing_to_a_time_is_the_programs_exact_end_time():
    with solver_of("impact", backend="loops") as solver:
        solver.advance_to(0.1)
        solver.advance_to(0.1)
        assert solver.time == 0.1
        assert (
            solver.digest()
            == run(deck_of("impact"), *settings(end_time=0.1, exact_end_time=1)).digest
        )
        with pytest.raises(CloverError, match="to time 0.05 from time 0.1"):
            solver.advance_to(0.05)


@pytest.mark.parametrize(
    "name", ["impact", pytest.param("tracers_outflow", marks=pytest.mark.slow)]
)
def test_a_checkpoint_passes_both_ways(name, tmp_path):
    whole = run(deck_of(name), "--dump=.", folder=tmp_path)
    with solver_of(name) as solver:
        for _ in range(7):
            solver.step()
        solver.save(tmp_path / "ours.h5")
    resumed = run(deck_of(name), "--restart=ours.h5", folder=tmp_path, ranks=1 + (name != "impact"))
    assert (resumed.digest, resumed.report["tracers"]) == (whole.digest, whole.report["tracers"])

    run(deck_of(name), "--checkpoint=theirs.h5", *settings(end_step=8), folder=tmp_path)
    with solver_of(name) as solver:
        solver.restore(tmp_path / "theirs.h5")
        assert solver.steps == 8
        solver.run()
        assert solver.digest() == whole.digest
        tracers = list(zip(*solver.tracers(), strict=True))
    rows = (tmp_path / "tracers.csv").read_text().splitlines()[1:] if "tracers" in name else []
    assert tracers == [tuple(map(float, row[:3])) for row in csv.reader(rows)]


def test_the_manuals_film_is_of_the_state_that_was_set(tmp_path):
    section = (ROOT / "docs/python.md").read_text().split("## Films")[1]
    script, line = re.findall(r"```\w+\n(.*?)```", section, re.DOTALL)[:2]
    (tmp_path / "my.in").write_text(GAS + "xmax=10 ymax=10 end_step=20")
    python("import numpy as np\nfrom clover_leaf import Solver\n" + script, folder=tmp_path)
    filmed = run(*line.split()[1:], folder=tmp_path)
    assert filmed.report["final"]["kinetic_energy"] > 0
    assert sorted(path.name for path in tmp_path.glob("*.png")) == [
        f"clover.{step:05}.png" for step in (0, 10, 20)
    ]


def test_a_damaged_checkpoint_changes_nothing(tmp_path):
    with solver_of("impact") as solver:
        solver.save(tmp_path / "c.h5")
        with h5py.File(tmp_path / "c.h5", "r+") as file:
            file["energy"][3, 3] += 1
        solver.step()
        with pytest.raises(CloverError, match="altered"):
            solver.restore(tmp_path / "c.h5")
        solver.run()
        assert solver.digest() == known_digest("impact")


@pytest.mark.parametrize("seed", range(3))
def test_any_real_array_comes_back_as_it_was_set(seed):
    numbers = np.random.default_rng(seed).integers(1, 100, (34, 50))
    with Solver(GAS) as solver:
        assert solver.shape == (16, 24)
        for name in "density", "energy", "xvel", "yvel":
            x, y = solver.coordinates(name)
            assert (x[0] == 0, len(x) - len(y)) == (name.endswith("vel"), 8)
            for dtype in "u1", ">i4", "f2", "f4", "f8", ">f8", np.longdouble:
                part = numbers.astype(dtype)[::-2, ::2][: len(y), : len(x)]
                for given in part, np.asfortranarray(part), part.tolist():
                    solver[name] = 0.5
                    solver[name] = given
                    assert np.array_equal(solver[name], part)
        assert np.array_equal(solver["pressure"], (1.4 - 1) * solver["density"] * solver["energy"])
        solver["pressure"] = 3
        assert np.allclose(solver["pressure"], 3, rtol=1e-15, atol=0)


def test_what_will_not_do_raises_and_changes_nothing():
    good = np.ones((16, 24))
    with Solver(GAS) as solver:
        before = solver.digest()
        for given, cause in [
            (good.T, r"shape \(16, 24\)"),
            (good[0], "shape"),
            ([[1], [1, 2]], "shape"),
            (np.where(np.eye(16, 24, 3), np.nan, 1), r"density\[0, 3\] is nan"),
            (good * 1j, "real"),
            ("1", "real"),
            (None, "real"),
            (np.ma.masked_equal(good, 1), "masked"),
        ]:
            with pytest.raises(CloverError, match=cause):
                solver["density"] = given
        with pytest.raises(KeyError, match="no field 'rho'"):
            solver["rho"]
        with pytest.raises(ValueError, match="read-only"):
            solver["density"][0, 0] = 2
        assert solver.digest() == before
    for use in solver.step, solver.run, solver.summary, lambda: solver["xvel"], lambda: solver.time:
        with pytest.raises(CloverError, match="closed"):
            use()
    for deck, options, cause in [
        (GAS + "x_cels=3", {}, "deck:3.*x_cells"),
        (GAS + "\0 gamma=2", {}, "NUL"),
        (None, {}, "text"),
        (GAS, {"backend": "metal"}, "metal"),
        (GAS, {"comm": 0}, "mpi4py"),
    ]:
        with pytest.raises(CloverError, match=cause):
            Solver(deck, **options)


def test_a_deck_is_text_or_a_path(tmp_path):
    path = deck_of("impact")
    digests = {Solver(deck).digest() for deck in (path, str(path), path.read_text())}
    assert len(digests) == 1
    for deck, cause in [
        ("none.in", "cannot read the deck none.in: No such file"),
        (tmp_path, "Is a directory"),
        ("state 1 density=1\nx_cells=2", r"\*clover"),
    ]:
        with pytest.raises(CloverError, match=cause):
            Solver(deck)


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, pickle.dumps])
def test_a_solver_is_not_copied(duplicate):
    with Solver(GAS) as solver, pytest.raises(TypeError, match=r"save\(\) it"):
        duplicate(solver)


def test_warnings_and_a_breakdown(tmp_path):
    with pytest.warns(CloverWarning, match="image_frequency has no effect") as warned:
        solver = Solver(GAS + "image_frequency=2")
    assert [each.filename for each in warned] == [__file__] == [__file__] * len(solver.warnings)
    with pytest.warns(CloverWarning, match="xvel .* on a wall") as warned:
        solver["xvel"] = 1
    assert [each.filename for each in warned] == [__file__]
    solver.save(tmp_path / "good.h5")
    solver["density"] = -1
    with pytest.raises(CloverError, match="cannot save .* density is not above zero"):
        solver.save(tmp_path / "good.h5")
    with pytest.raises(CloverError, match="density is not above zero") as raised:
        solver.run()
    assert raised.value.status == 3
    assert (solver["density"] == -1).all()
    solver.restore(tmp_path / "good.h5")
    solver.step()
    assert solver.summary().density > 0


def test_another_thread_runs_meanwhile_and_may_close_it(capsys):
    solver, seen = Solver(ENDLESS), []
    threading.Timer(0.05, solver.close).start()
    with pytest.raises(CloverError, match="closed"):
        solver.run()
    with solver_of("tube_x") as solver:
        solver.advance_to(1, progress=lambda each: seen.append(each.time))
        solver.run(progress=True)
    assert seen[-1] == 1
    assert "step 75, time " in capsys.readouterr().err


def test_the_tools_load_neither_numpy_nor_the_library():
    script = """
import sys, clover_leaf.compare.command, clover_leaf.scaling.command
print({"numpy", "clover_leaf.solving.library"} & set(sys.modules))"""
    assert python(script) == "set()\n"


@pytest.mark.slow
def test_make_install_gives_the_package_its_library():
    installed = ROOT / "build/test/installed/share/clover_leaf/python"
    version = python("import clover_leaf; print(clover_leaf.__version__)", PYTHONPATH=installed)
    assert version.strip() in run("--version").stdout.split()


def test_only_a_states_own_history_continues_its_film(tmp_path):
    def film(checkpoint, end):
        arguments = [f"--restart={checkpoint}", "--checkpoint=later.h5"]
        arguments += settings(end_step=end, visit_frequency=2, image_frequency=2)
        assert run(*arguments, deck=GAS, folder=tmp_path).code == 0
        steps = [int(path.name.split(".")[1]) for path in sorted(tmp_path.glob("*.png"))]
        assert [int(path.name.split(".")[3]) for path in sorted(tmp_path.glob("*.vtk"))] == steps
        return steps

    def save(solver, step, name):
        while solver.steps < step:
            solver.step()
        solver.save(tmp_path / name)

    with Solver(GAS) as solver:
        save(solver, 2, "decks.h5")
        solver["energy"] = 2
        save(solver, 4, "hot.h5")
        save(solver, 6, "hot_later.h5")
        solver["pressure"] = 3
        save(solver, 12, "hotter.h5")
        solver.restore(tmp_path / "hot.h5")
        save(solver, 10, "hot_again.h5")
    assert film("decks.h5", 6) == [2, 4, 6]
    assert film("hot.h5", 6) == [4, 6]
    assert film("hot_later.h5", 8) == [4, 6, 8]
    assert film("later.h5", 10) == [4, 6, 8, 10]
    assert film("hot_again.h5", 12) == [4, 6, 8, 10, 12]
    assert film("hotter.h5", 14) == [12, 14]
