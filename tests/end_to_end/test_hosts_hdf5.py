"""The library shares its HDF5 with its host."""

import ctypes

import pytest
from support.answers import deck_of

from clover_leaf import Solver
from clover_leaf.solving.library import library

READ_ONLY, READ_WRITE = 0, 1


@pytest.mark.filterwarnings("ignore::clover_leaf.CloverWarning")
@pytest.mark.parametrize("mode", [READ_ONLY, READ_WRITE])
def test_a_checkpoint_that_the_host_has_open_is_restored(mode, tmp_path):
    # h5py brings an HDF5 of its own. These are the functions of the one that the library loaded.
    hdf5, handle, path = library(), ctypes.c_int64, tmp_path / "c.h5"
    hdf5.H5Fopen.restype = handle
    solver = Solver(deck_of("tracers_outflow").read_text())
    solver.step()
    solver.save(path)
    saved = solver.digest
    solver.step()
    file = hdf5.H5Fopen(bytes(path), mode, handle(0))
    assert file >= 0
    try:
        solver.restore(path)
    finally:
        assert hdf5.H5Fclose(handle(file)) == 0
    assert solver.digest == saved
