import os
import random
import shutil
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import h5py
import pytest
from support.answers import FOLDER, assert_known_answer, deck_of
from support.cases import cases
from support.fields import read_fields
from support.interrupting import ENDLESS, interrupted, limited
from support.package import clover_leaf
from support.running import ROOT, run, settings, variant
from support.shims import shim

VERSION_1 = ROOT / "tests/checkpoints/version_1.h5"
TWO_STATES = """*clover
state 1 density=0.2 energy=1
state 2 density=1 energy=2.5 geometry=rectangle xmin=0 xmax=2 ymin=0 ymax=2
x_cells=8 xmax=8 y_cells=6 ymax=6 gamma=1.5 end_step=3 scheme=cloverleaf
"""


def walls(*arguments, **options):
    return run(deck_of("walls"), *arguments, **options)


@pytest.mark.parametrize("ranks", [1, pytest.param(6, marks=pytest.mark.slow)])
def test_h5py_reads_the_known_fields(ranks, tmp_path):
    result = walls("--checkpoint=c.h5", ranks=ranks, folder=tmp_path)
    assert_known_answer("walls", result)
    assert sorted(os.listdir(tmp_path)) == ["c.h5", "clover.out", "report.json"]
    with h5py.File(tmp_path / "c.h5") as file:
        assert {name: array[:].tolist() for name, array in file.items()} == read_fields(
            FOLDER / "walls.fields"
        )
        found = dict(file.attrs)
    assert (found["format"], found["step"], found["time"]) == (
        1,
        160,
        result.report["final"]["time"],
    )
    assert found["digest"].decode() == result.digest == run(deck=found["settings"]).digest


CUDA = (["--backend=cuda"], {"binary": variant("emulated")})
SANITIZED = ([], {"binary": variant("sanitized")})
PER_KERNEL = (["--schedule=per-kernel"], {"threads": 3})
PLAIN = ([], {})


@cases(
    ("step", "first", "first_ranks", "second", "second_ranks"),
    quick=[(7, CUDA, 4, SANITIZED, 3), (20, PLAIN, 1, PLAIN, 4)],
    slow=[(7, PLAIN, 6, PER_KERNEL, 1), (20, PER_KERNEL, 3, CUDA, 2), (7, SANITIZED, 1, PLAIN, 2)],
)
def test_a_restart_continues_bit_for_bit(step, first, first_ranks, second, second_ranks, tmp_path):
    deck = deck_of("impact")  # its dt is still rising at step 7, so the last dt matters
    stopped = run(
        deck,
        *first[0],
        "--checkpoint=c.h5",
        *settings(end_step=step),
        ranks=first_ranks,
        folder=tmp_path,
        **first[1],
    )
    assert stopped.code == 0, stopped.stderr
    resumed = run(
        deck,
        *second[0],
        "--restart=c.h5",
        "--checkpoint=c.h5",
        ranks=second_ranks,
        folder=tmp_path,
        **second[1],
    )
    assert_known_answer("impact", resumed)
    assert resumed.log.startswith(stopped.log)
    assert resumed.step_lines == run(deck).step_lines


@cases("name", quick=["undershoot"], slow=["cold"])
def test_a_restart_from_negative_energies(name, tmp_path):
    run(deck_of(name), "--checkpoint=c.h5", *settings(end_step=14), folder=tmp_path)
    with h5py.File(tmp_path / "c.h5") as file:
        assert file["energy"][:].min() < 0
    assert_known_answer(name, run(deck_of(name), "--restart=c.h5", ranks=2, folder=tmp_path))


def test_a_finished_run_takes_no_more_steps(tmp_path):
    first = walls(*settings(checkpoint_frequency=50), folder=tmp_path)
    again = walls("--restart=clover.h5", "--profile", "--trace=t.svg", folder=tmp_path)
    assert_known_answer("walls", again)
    assert again.step_lines == first.step_lines


def test_a_restart_after_a_sliver_of_a_last_step(tmp_path):
    deck = deck_of("tube_x")
    sliver = settings(exact_end_time=1, end_time=0.08 + 1e-14)
    assert "1.00E-14" in run(deck, *sliver, "--checkpoint=c.h5", folder=tmp_path).step_lines[-1]
    for checkpoint in [tmp_path / "c.h5", VERSION_1.with_name("version_1_sliver.h5")]:
        resumed = run(deck, "--restart", checkpoint, *settings(end_step=4))
        assert resumed.code == 0, resumed.stderr
        assert resumed.report["final"]["time"] == pytest.approx(0.12)


def test_a_version_1_file_restarts():
    assert_known_answer("two_steps", run(deck_of("two_steps"), "--restart", VERSION_1))


def edited(change):
    def edit(path):
        with h5py.File(path, "r+") as file:
            change(file)

    return edit


def flip_a_bit(path):
    data = bytearray(path.read_bytes())
    data[data.index(b"sealed_walls") + 3] ^= 1
    path.write_bytes(data)


@cases(
    ("spoil", "arguments", "cause"),
    quick=[
        (lambda path: os.truncate(path, path.stat().st_size - 100), [], "it is truncated"),
        (
            edited(lambda file: file["energy"].__setitem__((3, 4), 1.5)),
            [],
            "arrays have been altered",
        ),
        (edited(lambda file: file.attrs.modify("dt", 0.001)), [], "attributes have been altered"),
        (lambda path: None, settings(x_cells=36), "x_cells is 37, and the deck's is 36"),
    ],
    slow=[
        (lambda path: path.write_text("a deck"), [], "not an HDF5 file"),
        (lambda path: path.unlink(), [], "No such file"),
        (flip_a_bit, [], "altered"),
        (edited(lambda file: file.pop("yvel")), [], "'yvel' is missing"),
        (
            edited(lambda file: file.attrs.create("time", [1.0, 2.0])),
            [],
            "'time' is missing or altered",
        ),
        (edited(lambda file: file.attrs.modify("format", 5)), [], "format 5, from a newer release"),
        (lambda path: None, settings(ymax=7), "ymax is 6"),
        (lambda path: None, settings(gamma=2), "gamma is 1.4"),
    ],
)
def test_a_bad_checkpoint_is_refused(spoil, arguments, cause, tmp_path):
    # Rank 0 alone finds the rest, and tells the others of them all in one way.
    ranks = 2 if cause in ["it is truncated", "arrays have been altered"] else 1
    earlier = walls("--checkpoint=c.h5", *settings(end_step=3), folder=tmp_path)
    spoil(tmp_path / "c.h5")
    result = walls("--restart=c.h5", *arguments, ranks=ranks, folder=tmp_path)
    assert (result.code, result.log) == (2, earlier.log)
    assert "cannot restart from c.h5" in result.stderr
    assert cause in result.stderr


@cases(
    ("arguments", "code"),
    quick=[(["--checkpoint=clover.in"], 2), (["--checkpoint=missing/c.h5"], 4)],
    slow=[
        (["--restart=c.h5", "--out=c.h5"], 2),
        (["--checkpoint=c.h5", "--json=c.h5"], 2),
        (["--checkpoint=clover.out"], 2),
        (["--checkpoint=."], 4),
    ],
)
def test_bad_paths_cost_nothing(arguments, code, tmp_path):
    deck = deck_of("two_steps").read_text()
    shutil.copy(VERSION_1, tmp_path / "c.h5")
    assert run(*arguments, deck=deck, folder=tmp_path).code == code
    assert sorted(os.listdir(tmp_path)) == ["c.h5", "clover.in"]
    assert (tmp_path / "c.h5").read_bytes() == VERSION_1.read_bytes()
    assert (tmp_path / "clover.in").read_text() == deck


@cases(
    ("old", "new", "cause"),
    quick=[("energy=2.5", "energy=4", "its state 2's energy is 2.5, and the deck's is 4")],
    slow=[
        ("rectangle", "point", "its state 2's geometry is rectangle, and the deck's is point"),
        ("state 2", "! state 2", "its number of states is 2, and the deck's is 1"),
        ("x_cells=8 xmax=8", "x_cells=4 xmax=4 x_repeats=2", "its x_repeats is 1, and the deck"),
    ],
)
def test_a_restart_with_other_states_is_refused(old, new, cause, tmp_path):
    earlier = run("--checkpoint=c.h5", deck=TWO_STATES, folder=tmp_path)
    result = run("--restart=c.h5", deck=TWO_STATES.replace(old, new), folder=tmp_path)
    assert (result.code, cause in result.stderr) == (2, True), result.stderr
    assert (result.log, result.report) == (earlier.log, earlier.report)


def test_a_restart_with_the_same_states_in_other_words_is_a_good_reference(tmp_path):
    run("--checkpoint=c.h5", "--set=end_step=1", deck=TWO_STATES, folder=tmp_path)
    same = TWO_STATES.replace("state 2", "state 7 radius=3").replace("energy=2.5", "pressure=1.25")
    assert run("--restart=c.h5", "--strict", deck=same, folder=tmp_path).code == 0
    judged = run("--strict", "--expect", tmp_path / "report.json", deck=TWO_STATES)
    assert (judged.code, "is of a restarted run" in judged.stderr) == (0, True)


def assert_restarts(folder):
    with h5py.File(folder / "c.h5") as file:
        arguments = [*ENDLESS, *settings(end_step=file.attrs["step"] + 3)]
    assert run(*arguments, "--restart=c.h5", folder=folder).digest == run(*arguments).digest


@cases("number", quick=[signal.SIGTERM], slow=[signal.SIGUSR2])
def test_a_signal_leaves_a_checkpoint(number, tmp_path):
    result = interrupted(tmp_path, 2, lambda pids: os.kill(pids[0], number), "--checkpoint=c.h5")
    assert result.code == 5
    assert_restarts(tmp_path)


@cases("seed", quick=[3], slow=range(6))
def test_the_last_checkpoint_survives_a_kill(seed, tmp_path):
    def kill(pids):
        while not (tmp_path / "c.h5").exists():
            time.sleep(0.01)
        time.sleep(random.Random(seed).uniform(0, 0.1))
        os.kill(pids[seed // 2 % len(pids)], signal.SIGKILL)

    # With one at every step, nearly all the time goes in writing them.
    assert (
        interrupted(
            tmp_path, 1 + seed % 2, kill, "--checkpoint=c.h5", *settings(checkpoint_frequency=1)
        ).code
        != 0
    )
    assert_restarts(tmp_path)


@cases("ranks", quick=[2], slow=[1])
def test_the_last_checkpoint_survives_a_full_disk(ranks, tmp_path):
    large = settings(x_cells=1100, y_cells=1000, end_step=1)
    walls(*large, "--checkpoint=c.h5", folder=tmp_path)
    before = (tmp_path / "c.h5").read_bytes()
    resume = [*large, *settings(end_step=2), "--restart=c.h5"]
    # 30 MB is too little for this checkpoint, and enough for MPI's own files.
    full = walls(
        *resume, "--checkpoint=c.h5", ranks=ranks, folder=tmp_path, prefix=limited("-f 60000")
    )
    assert full.code == full.report["exit_code"] == 4
    assert "cannot write c.h5: File too large" in full.stderr
    assert (tmp_path / "c.h5").read_bytes() == before
    assert list(tmp_path.glob("*.partial")) == []
    assert walls(*resume, folder=tmp_path).digest == full.report["digest"]


@cases("name", quick=["at 12:30/c.h5"], slow=["run_12:30.h5", "ufs:c.h5"])
def test_a_colon_in_the_path_is_only_a_colon(name, tmp_path):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    options = {"ranks": 2, "folder": tmp_path}
    assert walls("--checkpoint", name, *settings(end_step=9), **options).code == 0
    assert h5py.is_hdf5(tmp_path / name)
    assert_known_answer("walls", walls("--restart", name, **options))


def test_a_writer_that_cannot_work_is_found_before_the_first_step(tmp_path):
    broken = {"LD_PRELOAD": shim("no_mpi_io", tmp_path)}
    result = walls("--checkpoint=c.h5", ranks=2, folder=tmp_path, env=broken)
    assert (result.code, result.log) == (4, None)
    assert "cannot write c.h5" in result.stderr
    assert list(tmp_path.glob("c.h5*")) == []


def test_space_is_not_claimed_by_writing_to_every_block(tmp_path):
    like_nfs = {"LD_PRELOAD": shim("no_fallocate", tmp_path)}
    result = walls("--checkpoint=c.h5", folder=tmp_path, env=like_nfs)
    assert_known_answer("walls", result)
    assert "fallocate is not supported" in result.stderr


def test_a_live_runs_checkpoint_is_refused_to_others_by_any_name(tmp_path):
    def meanwhile(pids):
        second = walls("--checkpoint=link.h5", "--json=/dev/null", ranks=2, folder=tmp_path)
        assert (second.code, "another run is writing link.h5" in second.stderr) == (2, True)
        solver = clover_leaf.Solver(TWO_STATES)
        with solver, pytest.raises(clover_leaf.CloverError, match="another run is writing"):
            solver.save(tmp_path / "c.h5")
        os.kill(pids[0], signal.SIGTERM)

    (tmp_path / "link.h5").symlink_to("c.h5")
    assert interrupted(tmp_path, 1, meanwhile, "--checkpoint=c.h5").code == 5
    assert_restarts(tmp_path)


@pytest.mark.slow
def test_runs_that_share_a_checkpoint_without_locks_leave_a_whole_one(tmp_path):
    def writer(steps):
        arguments = [*ENDLESS, *settings(end_step=steps, checkpoint_frequency=1), "--quiet"]
        outputs = ["--checkpoint=c.h5", f"--out={steps}.out", "--json=/dev/null"]
        return run(*arguments, *outputs, folder=tmp_path, env=no_locks).code

    no_locks = {"LD_PRELOAD": shim("cluster_locks", tmp_path), "NO_LOCKS": 1}
    with ThreadPoolExecutor() as pool:
        # The later run may take the other's partial file for an abandoned one.
        assert sorted(pool.map(writer, [150, 151])) in ([0, 0], [0, 4])
    assert_restarts(tmp_path)


def test_a_checkpoint_is_written_through_a_symbolic_link(tmp_path):
    (tmp_path / "scratch").mkdir()
    (tmp_path / "scratch/latest").symlink_to("real.h5")
    (tmp_path / "c.h5").symlink_to("scratch/latest")
    for steps in [2, 3]:  # before there is a file behind the link, and after
        walls("--checkpoint=c.h5", *settings(end_step=steps), ranks=2, folder=tmp_path)
        assert (tmp_path / "c.h5").is_symlink()
        with h5py.File(tmp_path / "scratch/real.h5") as file:
            assert file.attrs["step"] == steps
