"""Every back end finds a state that is no longer physical, even where flags assume it finite."""

import pytest
from support.cases import rotated
from support.references import results_of_text
from support.running import BINARY, ROOT, run, variant

MESH = "x_cells=20 y_cells=12 xmax=20 ymax=12 initial_timestep=9 max_timestep=9 end_step=30\n"
STIFF_GAS = """*clover
state 1 density=1 energy=0
state 2 density=100 energy=1 yvel=9 geometry=rectangle xmin=6 xmax=9 ymin=4 ymax=8
state 3 density=100 energy=1 geometry=rectangle xmin=9 xmax=12 ymin=4 ymax=5
gamma=20 scheme=cloverleaf
"""
OVERFLOWING = """*clover
state 1 density=1 energy=1
state 2 density=1e305 energy=1e4 geometry=rectangle xmin=6 xmax=10 ymin=4 ymax=8
"""
DECKS = {
    "density": (STIFF_GAS + MESH, "at step 3: density is not above zero in cell 6, 10 "),
    "overflow": (OVERFLOWING + MESH, " is not finite in cell "),
    "timestep": ((ROOT / "tests/deck-cases/breaks_down.in").read_text(), "is under 1e-07 in cell "),
}
BINARIES = {
    "openmp": BINARY,
    "loops": BINARY,
    "cuda": variant("emulated"),
    "omp-target": variant("offload"),
}


# Each back end has its own search, so each meets every cause.
@rotated(
    backend=BINARIES,
    name=DECKS,
    times=3,
    quick=[
        ("openmp", "density"),
        ("openmp", "overflow"),
        ("cuda", "overflow"),
        ("loops", "timestep"),
    ],
)
def test_the_step_cause_and_cell_are_the_same_everywhere(backend, name):
    deck, cause = DECKS[name]
    ranks = 1 if name == "timestep" else 3
    result = run("--backend", backend, deck=deck, ranks=ranks, binary=BINARIES[backend], threads=2)
    assert (result.code, result.stderr.count(cause)) == (3, 1)
    assert result.results == results_of_text(deck)


@pytest.mark.slow
@pytest.mark.parametrize("name", DECKS)
def test_fast_math_does_not_hide_it(name):
    deck, cause = DECKS[name]
    result = run("--backend=loops", deck=deck, binary=variant("inexact"))
    assert (result.code, result.report["exit_code"]) == (3, 3)
    assert cause in result.stderr
