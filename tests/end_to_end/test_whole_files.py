"""A file appears whole or not at all, and a run's files cannot be taken for another's."""

import json
import os
import re
import shutil
import signal
import stat
import subprocess
from contextlib import contextmanager
from itertools import dropwhile

import pytest
from PIL import Image
from support.answers import deck_of
from support.cases import cases
from support.interrupting import interrupted, limited
from support.running import ROOT, command, environment, run, settings
from support.shims import shim

TRACERS = settings(x_tracers=3, y_tracers=2)
INDEXES = ["clover.visit", "clover.xdmf", "clover.xmf"]
EVERYTHING = [deck_of("two_steps"), *TRACERS, *settings(visit_frequency=1, image_frequency=1)]
EVERYTHING += ["--dump=.", "--checkpoint=c.h5", "--trace=t.json"]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def filmed(folder, every, end, *arguments, **options):
    cadence = settings(visit_frequency=every, image_frequency=every, end_step=end)
    result = run(deck_of("walls"), *cadence, *arguments, folder=folder, **options)
    assert result.code == 0, result.stderr


def film(steps, ranks=1):
    """All that `filmed` leaves in a folder."""
    grids = [f"clover.{rank:05}.00001.{step:05}.vtk" for step in steps for rank in range(ranks)]
    pictures = [f"clover.{step:05}.png" for step in steps]
    return {*grids, *pictures, *INDEXES, "clover.out", "report.json"}


def indexed(folder):
    """The steps that all the indexes agree on."""
    found = [re.findall(r"00000\.00001\.(\d+)", (folder / name).read_text()) for name in INDEXES]
    assert set(found[0]) == set(found[1]) == set(found[2])
    return list(map(int, found[0]))


@pytest.fixture(scope="module")
def killer(tmp_path_factory):
    return shim("kill_at_write", tmp_path_factory.mktemp("shim"))


def test_a_breakdown_leaves_the_last_dump(tmp_path):
    run(deck_of("walls"), *TRACERS, "--dump=d", folder=tmp_path)
    before = contents(tmp_path / "d")
    broken = run(ROOT / "tests/deck-cases/breaks_down.in", *TRACERS, "--dump=d", folder=tmp_path)
    assert (broken.code, contents(tmp_path / "d")) == (3, before)


def test_a_dump_replaces_both_its_files_or_neither(tmp_path):
    run(deck_of("walls"), *TRACERS, "--dump=d", folder=tmp_path)
    before = contents(tmp_path / "d")
    # 30 MB is too little for these tracers, and enough for MPI's own files.
    many = [deck_of("walls"), *settings(x_tracers=1001, y_tracers=901, end_step=1), "--dump=d"]
    full = run(*many, folder=tmp_path, prefix=limited("-f 60000"))
    assert (full.code, "cannot write d/tracers.csv" in full.report["error"]) == (4, True)
    assert contents(tmp_path / "d") == before


@cases(
    "name",
    quick=["fields.txt", "report.json", "clover.00000.00001.00001.vtk", "c.h5"],
    slow=["tracers.csv", "t.json", "clover.00001.png", "tracers.00000.00001.00002.vtk", *INDEXES],
)
def test_a_kill_leaves_no_half_file_and_the_next_run_clears_up(name, killer, tmp_path):
    run(*EVERYTHING, folder=tmp_path)
    whole = contents(tmp_path)
    env = {"LD_PRELOAD": killer, "KILL_AT": name}
    killed = subprocess.run(
        command(*EVERYTHING, "--json=report.json", "--quiet"),
        cwd=tmp_path,
        env=environment(**env),
        check=False,
    )
    assert killed.returncode == -signal.SIGKILL
    left = contents(tmp_path)
    assert "report.json" not in left
    assert left.get(name, whole[name]) == whole[name]
    assert (name in left) == (name in ["fields.txt", "tracers.csv", "c.h5"])
    assert list(tmp_path.glob(f"{name}.*.partial"))
    run(*EVERYTHING, folder=tmp_path)
    assert contents(tmp_path).keys() == whole.keys()


@pytest.fixture(scope="module")
def cluster_locks(tmp_path_factory):
    return shim("cluster_locks", tmp_path_factory.mktemp("shim"))


@contextmanager
def held_at(name, killer, folder, *arguments):
    """A run that stands still in the middle of a file, and must then finish well."""
    env = environment(LD_PRELOAD=killer, KILL_AT=name, ONLY_STOP=1)
    with subprocess.Popen(command(*arguments, "--quiet"), cwd=folder, env=env) as process:
        try:
            assert os.WIFSTOPPED(os.waitpid(process.pid, os.WUNTRACED)[1])
            yield
            process.send_signal(signal.SIGCONT)
            assert process.wait(60) == 0
        finally:
            process.kill()


@cases(
    ("name", "option"),
    quick=[("clover.h5", "--set=checkpoint_frequency=1"), ("fields.txt", "--dump=.")],
    slow=[("t.json", "--trace=t.json"), ("r.json", "--json=r.json")],
)
def test_a_second_run_is_refused_a_live_runs_file(name, option, killer, cluster_locks, tmp_path):
    arguments = [deck_of("two_steps"), "--out=/dev/null", "--json=/dev/null", option]
    with held_at(name, killer, tmp_path, *arguments):
        before = contents(tmp_path)
        second = run(*arguments, folder=tmp_path, env={"LD_PRELOAD": cluster_locks})
        assert (second.code, contents(tmp_path)) == (2, before)
        assert re.search(f"another run is writing (./)?{name}", second.stderr)
    assert os.listdir(tmp_path) == [name]


def test_without_any_locks_the_next_run_still_clears_up(killer, cluster_locks, tmp_path):
    arguments = [deck_of("two_steps"), "--checkpoint=c.h5"]
    env = {"LD_PRELOAD": f"{killer} {cluster_locks}", "NO_LOCKS": 1}
    assert run(*arguments, folder=tmp_path, env=env | {"KILL_AT": "c.h5"}).code == -signal.SIGKILL
    assert list(tmp_path.glob("c.h5.*.partial"))
    assert run(*arguments, folder=tmp_path, env=env).code == 0
    assert set(os.listdir(tmp_path)) == {"c.h5", "clover.out", "report.json"}


def test_a_rerun_replaces_the_whole_series(tmp_path):
    filmed(tmp_path, 2, 7, *TRACERS, "--dump=.", ranks=2)
    filmed(tmp_path, 3, 4, "--dump=.")
    assert set(os.listdir(tmp_path)) == film([0, 3, 4]) | {"fields.txt"}
    assert indexed(tmp_path) == [0, 3, 4]


def test_a_rerun_leaves_the_kinds_of_file_that_it_does_not_write(tmp_path):
    filmed(tmp_path, 2, 2, *TRACERS, "--dump=.", "--checkpoint=c.h5")
    before = set(os.listdir(tmp_path))
    run(deck_of("two_steps"), folder=tmp_path)
    assert set(os.listdir(tmp_path)) == before


def test_a_restart_keeps_its_own_earlier_frames_only(tmp_path):
    filmed(tmp_path, 9, 3, "--checkpoint=c.h5")
    filmed(tmp_path, 2, 8)
    filmed(tmp_path, 5, 6, "--restart=c.h5")
    assert set(os.listdir(tmp_path)) == film([0, 2, 3, 5, 6]) | {"c.h5"}
    assert indexed(tmp_path) == [0, 2, 3, 5, 6]

    filmed(tmp_path, 2, 8, "--set=state 9 density=3 energy=1 geometry=point xmin=1 ymin=1")
    filmed(tmp_path, 5, 6, "--restart=c.h5")
    assert set(os.listdir(tmp_path)) == film([3, 5, 6]) | {"c.h5"}
    assert indexed(tmp_path) == [3, 5, 6]


def test_a_users_own_files_are_never_removed(tmp_path):
    filmed(tmp_path, 2, 2, *TRACERS, "--dump=.")
    for copy in ["clover.2.png", "clover.00002.best.png", "clover.000002.png"]:
        shutil.copy(tmp_path / "clover.00002.png", tmp_path / copy)
    for copy in ["clover.00000.00002.00002.vtk", "clover.00000.00001.00002.vtk.old"]:
        shutil.copy(tmp_path / "clover.00000.00001.00002.vtk", tmp_path / copy)
    Image.new("P", (4, 4)).save(tmp_path / "clover.00007.png")
    (tmp_path / "clover.00008.png").symlink_to("clover.2.png")
    texts = {
        "clover.00000.00001.00007.vtk": "# vtk DataFile Version 3.0\nvtk output\nASCII\n",
        "tracers.visit": "!NBLOCKS 1\nmine.vtk\n",
        "tracers.xmf": "<Xdmf/>\n",
        "tracers.csv": "id,x,y\n0,1,2\n",
    } | dict.fromkeys(["fields.txt.partial", "fields.txt.old.partial", "a.0123abcd.partial"], "")
    ours = film([0, 2]) | {"fields.txt", "tracers.xdmf"}
    ours |= {f"tracers.00000.00001.0000{step}.vtk" for step in (0, 2)}
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    theirs = {name: data for name, data in contents(tmp_path).items() if name not in ours}
    filmed(tmp_path, 1, 1, "--dump=.")
    assert theirs.items() <= contents(tmp_path).items()
    assert set(os.listdir(tmp_path)) == film([0, 1]) | {"fields.txt", *theirs}


def test_two_runs_in_one_folder_mix_neither_frames_nor_logs(tmp_path):
    def meanwhile(pids):
        other = [deck_of("two_steps"), "--json=other.json"]
        refused = run(*other, "--set=visit_frequency=1", folder=tmp_path)
        assert (refused.code, "another run is writing VTK files" in refused.stderr) == (2, True)
        second = run(*other, "--set=image_frequency=1", folder=tmp_path)
        assert (second.code, "so its log is now clover.out." in second.stderr) == (0, True)
        logs.append(second.log)
        os.kill(pids[0], signal.SIGTERM)

    logs = []
    first = interrupted(tmp_path, 1, meanwhile, "--set=visit_frequency=2000000000")
    assert (first.code, [first.log]) == (5, logs)
    [moved] = tmp_path.glob("clover.out.*")
    assert moved.read_text().count("*clover") == moved.read_text().count("Calculation stopped") == 1
    assert indexed(tmp_path) == [0, first.report["final"]["step"]]


def test_a_link_stays_and_so_do_the_permissions(tmp_path):
    (tmp_path / "real.json").touch(0o600)
    (tmp_path / "report.json").symlink_to("real.json")
    assert run(deck_of("two_steps"), folder=tmp_path).report["exit_code"] == 0
    assert (tmp_path / "report.json").is_symlink()
    assert stat.S_IMODE((tmp_path / "real.json").stat().st_mode) == 0o600


def test_a_pipe_and_a_descriptor_are_written_in_place(tmp_path):
    os.mkfifo(tmp_path / "fields.txt")
    with (
        subprocess.Popen(["cat", tmp_path / "fields.txt"], stdout=subprocess.PIPE) as reader,
        (tmp_path / "opened").open("w+") as opened,
    ):
        arguments = command(deck_of("two_steps"), "--dump=.", f"--json=/dev/fd/{opened.fileno()}")
        options = {"cwd": tmp_path, "env": environment(), "pass_fds": [opened.fileno()]}
        subprocess.run([*arguments, "--set=x_cells=4"], check=True, **options)
        assert reader.stdout.read().startswith(b"density 4 ")
        assert json.load(opened)["exit_code"] == 0
    assert (tmp_path / "fields.txt").is_fifo()


def test_a_run_on_another_node_of_gpfs_leaves_a_live_runs_frames(killer, cluster_locks, tmp_path):
    arguments = [deck_of("two_steps"), "--set=visit_frequency=1"]
    with held_at("clover.00000.00001.00002.vtk", killer, tmp_path, *arguments):
        before = contents(tmp_path)
        second = run(*arguments, folder=tmp_path, env={"LD_PRELOAD": cluster_locks})
        assert (second.code, contents(tmp_path)) == (2, before)


@cases(
    ("option", "redirection"),
    quick=[("--json", ">>"), ("--out", ">>"), ("--json", ">")],
    slow=[("--out", ">")],
)
def test_standard_output_keeps_what_it_holds(option, redirection, tmp_path):
    script = f'{{ echo before; "$@"; echo after; }} {redirection} all.txt'
    arguments = [deck_of("two_steps"), "--set=sealed_walls=1", option, "/dev/stdout"]
    assert run(*arguments, folder=tmp_path, prefix=["sh", "-c", script, "sh"]).stderr == ""
    first, *lines, last = (tmp_path / "all.txt").read_text().splitlines()
    assert (first, last) == ("before", "after")
    steps = [line for line in lines if re.match(r" Step +\d", line)]
    assert len(steps) == (4 if option == "--out" else 2)
    if option == "--json":
        assert json.loads("".join(dropwhile(lambda line: not line.startswith("{"), lines)))


def test_a_frame_or_an_index_that_was_moved_aside_is_not_written_through_its_link(tmp_path):
    filmed(tmp_path, 2, 2)
    (tmp_path / "kept").mkdir()
    for name in ["clover.00002.png", "clover.00000.00001.00002.vtk", *INDEXES]:
        (tmp_path / name).symlink_to((tmp_path / name).rename(tmp_path / "kept" / name))
    kept = contents(tmp_path / "kept")
    filmed(tmp_path, 1, 2, "--set=gamma=2")
    assert contents(tmp_path / "kept") == kept
    assert all((tmp_path / name).read_bytes() != data for name, data in kept.items())
    assert indexed(tmp_path) == [0, 1, 2]


def test_each_rank_clears_its_own_share_of_the_old_frames(tmp_path):
    filmed(tmp_path, 9, 1, ranks=2)
    # More than are handed out at once, and of more ranks than the next run has.
    old = {f"clover.{rank:05}.00001.{9 + k:05}.vtk": rank for rank in range(3) for k in range(200)}
    for name in old:
        os.link(tmp_path / "clover.00000.00001.00000.vtk", tmp_path / name)
    filmed(tmp_path, 9, 1, ranks=2, env={"LD_PRELOAD": shim("tell_frame_calls", tmp_path)})
    assert set(os.listdir(tmp_path)) == film([0, 1], ranks=2) | {"calls", "tell_frame_calls.so"}
    calls = map(str.split, (tmp_path / "calls").read_text().splitlines())
    callers = {(pid, old[name] % 2) for pid, _, name in calls if name in old}
    assert len(callers) == len(dict(callers)) == 2
