"""The Python package on several ranks, under signals, and across a fork."""

import pytest
from support.running import run, settings
from support.scripts import ENDLESS, GAS, python


def test_ranks_with_different_arithmetics_are_refused():
    script = f"""
from mpi4py import MPI
from clover_leaf import CloverError, Solver
for names in (["fast", None], ["exact", "quick"]):
    try:
        Solver({GAS!r}, arithmetic=names[MPI.COMM_WORLD.rank], comm=MPI.COMM_WORLD)
    except CloverError as error:
        print(error)
"""
    printed = python(script, ranks=2)
    assert (printed.count("different arithmetics"), printed.count("not 'quick'")) == (2, 2)


@pytest.mark.parametrize(("scheme", "words"), [("cloverleaf", "gamma=1.5"), ("accurate", "")])
def test_a_restore_takes_the_checkpoints_scheme_on_every_rank(scheme, words, tmp_path):
    deck = GAS + f"x_cells=14 y_cells=2 end_step=9 {words}\n"
    deck += "state 2 density=2 energy=2 geometry=point xmin=9 ymin=9\n"
    run("--checkpoint=half.h5", *settings(scheme=scheme, end_step=4), deck=deck, folder=tmp_path)
    digest = run(*settings(scheme=scheme), deck=deck).digest
    script = f"""
import warnings
from mpi4py import MPI
from clover_leaf import Solver
warnings.simplefilter("ignore")
with Solver({deck!r}, comm=MPI.COMM_WORLD) as s:
    assert s.scheme != {scheme!r}
    s.restore("half.h5")
    s.run()
    assert (s.scheme, s.digest()) == ({scheme!r}, {digest!r})
"""
    python(script, ranks=3, folder=tmp_path)


INTERRUPTED = f"""
import os, signal, threading
from clover_leaf import Solver
signal.signal(signal.SIGINT, signal.default_int_handler)
solver = Solver({ENDLESS!r}, comm=comm)
if comm is None or comm.rank == 1:
    threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    solver.run()
except KeyboardInterrupt:
    steps = solver.steps
    solver.step()
    os.write(1, b"usable" * (solver.summary().step == steps + 1 > 1))
"""


def test_ctrl_c_leaves_the_solver_usable():
    assert python("comm = None" + INTERRUPTED) == "usable"


@pytest.mark.slow
def test_ctrl_c_on_one_rank_stops_them_all():
    world = "from mpi4py.MPI import COMM_WORLD as comm"
    assert python(world + INTERRUPTED, ranks=2) == 2 * "usable"


@pytest.mark.slow
def test_ranks_hold_parts_and_fail_together():
    script = f"""
import numpy as np, pytest
from clover_leaf import CloverError, Solver
from mpi4py import MPI
def solve(comm):
    solver = Solver({GAS + "x_boundary=periodic end_step=9"!r}, comm=comm)
    x, y = np.meshgrid(*solver.coordinates("xvel"))
    solver["xvel"] = x * y / 1e4
    solver.run()
    return solver
whole, part = solve(None), solve(MPI.COMM_WORLD)
assert part.digest() == whole.digest() and part["xvel"].size < whole["xvel"].size
assert np.array_equal(part["xvel"], whole["xvel"][part.extent("xvel")])
with pytest.raises(ValueError, match="^energy.* is nan"):
    part["energy"] = np.nan if MPI.COMM_WORLD.rank else 1
MPI.Get_library_version = lambda: "Another MPI v5.0.1, package: elsewhere"
with pytest.raises(CloverError, match="mpi4py runs on Another MPI v5.0.1, but .* built for"):
    solve(MPI.COMM_WORLD)
"""
    assert python(script, ranks=2) == ""


ON_RANKS = f"""
import os, pytest
from clover_leaf import CloverError, Solver
from mpi4py.MPI import COMM_WORLD as comm
deck = {GAS!r}
"""


def test_ranks_that_make_different_calls_all_raise(tmp_path):
    script = """
def refused(kind, cause, first, second):
    with pytest.raises(kind, match=cause):
        (second if comm.rank else first)()
    comm.Barrier()
solver = Solver(deck, comm=comm)
before = solver.digest()
refused(CloverError, "different calls", lambda: solver.__setitem__("energy", 2), solver.step)
refused(CloverError, "different calls", solver.run, solver.tracers)
refused(KeyError, "no field 'rho'", lambda: solver["rho"], lambda: solver["density"])
refused(ValueError, "^the path", lambda: solver.save("c.h5"), lambda: solver.save(None))
refused(CloverError, "deck", lambda: Solver(deck, comm=comm), lambda: Solver("none", comm=comm))
assert solver.digest() == before
refused(CloverError, "different calls", lambda: solver["density"], solver.close)
solver.close()

def step_in_a_block():
    with Solver(deck, comm=comm) as solver:
        assert comm.rank == 0, "alone"
        solver.step()
refused((CloverError, AssertionError), "another rank|alone", step_in_a_block, step_in_a_block)

solver = Solver(deck, comm=comm)
if comm.rank == 0:
    with pytest.raises(CloverError, match="ended MPI"):
        solver.step()
"""
    assert python(ON_RANKS + script, ranks=2, folder=tmp_path) == ""


@pytest.mark.slow
def test_dropped_solvers_give_back_their_communicators():
    script = """
from mpi4py import MPI
held = []
try:
    while len(held) < 1 << 17:
        held.append(MPI.COMM_SELF.Dup())
except MPI.Exception:
    for spare in held[-16:]:
        spare.Free()
for _ in range(32):
    Solver(deck, comm=comm).step()
"""
    assert python(ON_RANKS + script, ranks=2) == ""


def test_a_fork_while_a_thread_saves(tmp_path):
    script = f"""
import os, signal, threading, warnings
from clover_leaf import CloverError, Solver
warnings.simplefilter("ignore", DeprecationWarning)
busy, saved, done = Solver({GAS!r}), threading.Event(), threading.Event()
def keep_saving():
    while not done.is_set():
        busy.save("busy.h5")
        saved.set()
threading.Thread(target=keep_saving).start()
saved.wait()
try:
    for _ in range(4):
        if os.fork() == 0:
            signal.alarm(30)
            Solver({GAS!r}).save("child.h5")
            try:
                busy.step()
            except CloverError as error:
                assert "another thread" in str(error)
            os._exit(0)
        assert os.wait()[1] == 0
finally:
    done.set()
"""
    assert python(script, folder=tmp_path) == ""


@pytest.mark.slow
def test_multiprocessing_after_a_solve():
    script = f"""
import multiprocessing
from clover_leaf import Solver
def solve(_):
    with Solver({GAS!r}) as solver:
        solver.run()
        return solver.digest()
first = solve(0)
with multiprocessing.get_context("fork").Pool(2) as pool:
    assert pool.map(solve, [1, 2]) == [first, solve(3)]
"""
    assert python(script) == ""
