"""The program and the library both tell when a closed box has not kept its energy."""

import re

import pytest
from support.answers import deck_of
from support.running import run
from support.scripts import GAS, python

from clover_leaf import CloverWarning, Solver

pytestmark = pytest.mark.filterwarnings("ignore::clover_leaf.CloverWarning")

IMPACT = deck_of("impact").read_text().replace("*endclover", "")
LONG_IMPACT = IMPACT.replace("end_step=45", "end_step=1000")
# A dense slab in gas with no heat at all, which is where the floor acts.
COLD_SLAB = """*clover
state 1 density=1 energy=0
state 2 density=1000 energy=0 xvel=1 yvel=1 geometry=rectangle xmin=0 xmax=1 ymin=0 ymax=0.5
x_cells=8 y_cells=8 xmax=1 ymax=1 end_step=30 scheme=accurate
"""


def drifts(solver):
    return [text for text in solver.warnings if "closed box" in text]


def notices(deck):
    return re.findall("notice: (.*closed box.*)", run(deck=deck).stderr)


def test_the_program_tells_of_energy_that_the_accurate_scheme_has_added():
    result = run(deck=COLD_SLAB)
    first, *_, last = (summary["total_energy"] for summary in result.report["summaries"])
    notice = f"energy has risen by {100 * (last / first - 1):.3g} % since step 0"
    assert [text.count(notice) for text in (result.stderr, result.log)] == [1, 1]


@pytest.mark.parametrize(
    ("deck", "is_told"),
    [
        (IMPACT, True),
        (COLD_SLAB, True),
        (IMPACT + "scheme=accurate", False),
        (COLD_SLAB + "x_boundary=outflow", False),
        (COLD_SLAB + "y_gravity=-1", False),
    ],
    ids=["cloverleaf", "accurate", "kept", "open", "gravity"],
)
def test_the_library_warns_in_the_programs_words(deck, is_told):
    with Solver(deck) as solver:
        solver.run()
        assert drifts(solver) == notices(deck)
        assert len(drifts(solver)) == is_told


def test_it_warns_once_on_reaching_a_time():
    with Solver(LONG_IMPACT) as solver:
        with pytest.warns(CloverWarning, match="has lost"):
            solver.advance_to(0.5)
        solver.advance_to(1)
        solver.summary()
        assert len(drifts(solver)) == 1


def test_a_summary_that_the_caller_takes_is_looked_at():
    with Solver(LONG_IMPACT) as solver:
        for _ in range(30):
            solver.step()
        assert drifts(solver) == []
        with pytest.warns(CloverWarning, match="has lost"):
            solver.summary()


@pytest.mark.parametrize(
    "advance",
    [Solver.step, lambda solver: solver.advance_to(solver.time + 1e-6 + 1e-3 * solver.steps)],
    ids=["steps", "short advances"],
)
def test_short_calls_do_not_each_pay_for_a_summary(advance):
    with Solver(LONG_IMPACT) as solver:
        while solver.steps < 60:
            advance(solver)
        assert drifts(solver) == []
        while solver.steps < 100:
            advance(solver)
        assert len(drifts(solver)) == 1


def test_energy_that_the_caller_sets_or_restores_is_no_drift(tmp_path):
    with Solver(GAS + "scheme=accurate end_step=6") as solver:
        solver.step()
        solver.save(tmp_path / "warm.h5")
        for change in (
            lambda: solver.__setitem__("energy", 0.5),
            lambda: solver.restore(tmp_path / "warm.h5"),
        ):
            change()
            solver.summary()
            solver.advance_to(solver.time + 1)
            solver.summary()
        assert solver.warnings == []


@pytest.mark.slow
def test_every_rank_is_warned_though_the_mesh_leaves_some_idle():
    script = f"""
import warnings
from mpi4py import MPI
from clover_leaf import Solver
warnings.simplefilter("ignore")
with Solver({COLD_SLAB!r}, comm=MPI.COMM_WORLD) as s:
    s.run()
    s.summary()
    assert [text for text in s.warnings if "closed box" in text] == {notices(COLD_SLAB)!r} != []
"""
    assert python(script, ranks=3) == ""
