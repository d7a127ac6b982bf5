"""Every output heeds the permissions of the file that it replaces, and keeps them."""

import os
import shutil
import stat
import struct
import tempfile
from pathlib import Path

import pytest
from support.answers import deck_of
from support.cases import cases
from support.running import BINARY, run, settings

IS_ROOT = os.geteuid() == 0
NOBODY, OWN_GROUP, OTHER_GROUP = 65534, 4242, 4243
# Root may write any file, so its runs would prove nothing.
AS_NOBODY = ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", f"--groups={OWN_GROUP}"]
needs_root = pytest.mark.skipif(not IS_ROOT, reason="only root can give a file to another")

OUTPUTS = ["--dump=.", "--checkpoint=c.h5", "--trace=t.json", "--set=checkpoint_frequency=1"]
OUTPUTS += settings(visit_frequency=1, image_frequency=1)
TRACERS = settings(x_tracers=3, y_tracers=2)
NAMED = ["c.h5", "report.json", "t.json", "fields.txt", "tracers.csv"]
FRAMES = ["clover.00002.png", "clover.00000.00001.00002.vtk", "tracers.00000.00001.00001.vtk"]


@pytest.fixture
def folder():
    """One that any user can reach, with the program beside it and a run's files in it."""
    with tempfile.TemporaryDirectory() as name:
        top = Path(name)
        shutil.copy(BINARY, top / "clover_leaf")
        (top / "run").mkdir()
        shutil.copy(deck_of("two_steps"), top / "run/clover.in")
        for path in [top, *top.rglob("*")]:
            path.chmod(0o777)
        assert as_a_user(top / "run", *TRACERS).code == 0
        yield top / "run"


def as_a_user(folder, *arguments):
    options = {"binary": folder.parent / "clover_leaf", "prefix": AS_NOBODY if IS_ROOT else []}
    return run(*OUTPUTS, *arguments, folder=folder, **options)


def files(folder):
    return {path.name: (path.stat().st_ino, path.read_bytes()) for path in folder.iterdir()}


def assert_refused(folder, name, cause, *arguments):
    before = files(folder)
    result = as_a_user(folder, *arguments)
    assert (result.code, f"{name}: {cause}" in result.stderr) == (4, True), result.stderr
    assert files(folder) == before


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


@cases("name", quick=["c.h5", FRAMES[0]], slow=[*NAMED, *FRAMES, "clover.xmf", "clover.out"])
def test_a_write_protected_file_stops_the_run_before_it_changes_anything(name, folder):
    (folder / name).chmod(0o444)
    assert_refused(folder, name, "Permission denied", *TRACERS)


@cases("name", quick=["tracers.csv"], slow=[FRAMES[2], "tracers.visit"])
def test_so_does_one_that_the_run_would_only_remove(name, folder):
    (folder / name).chmod(0o444)
    assert_refused(folder, name, "Permission denied")


def test_a_restart_may_keep_write_protected_frames(folder):
    (folder / "clover.00001.png").chmod(0o444)
    assert as_a_user(folder, *TRACERS, "--restart=c.h5", "--set=end_step=3").code == 0
    assert mode_of(folder / "clover.00001.png") == 0o444


@needs_root
@cases("name", quick=["c.h5"], slow=[*NAMED, *FRAMES, "clover.visit"])
def test_another_users_file_in_a_sticky_folder_is_found_before_the_run(name, folder):
    folder.chmod(0o1777)
    os.chown(folder / name, 0, 0)
    (folder / name).chmod(0o666)
    assert_refused(folder, name, "Operation not permitted", *TRACERS)


def test_a_private_file_stays_private(folder):
    for name in NAMED:
        (folder / name).chmod(0o600)
    assert as_a_user(folder, *TRACERS).code == 0
    assert [mode_of(folder / name) for name in NAMED] == [0o600] * len(NAMED)


@needs_root
@pytest.mark.parametrize(
    ("group", "kept"), [(OWN_GROUP, (OWN_GROUP, 0o664)), (OTHER_GROUP, (NOBODY, 0o644))]
)
def test_a_file_keeps_its_group_or_else_gives_the_new_one_no_rights(group, kept, folder):
    for name in NAMED:
        os.chown(folder / name, -1, group)
        (folder / name).chmod(0o664)
    assert as_a_user(folder, *TRACERS).code == 0
    assert {((folder / name).stat().st_gid, mode_of(folder / name)) for name in NAMED} == {kept}


@needs_root
def test_root_leaves_a_file_to_its_owner(folder):
    assert run(*OUTPUTS, *TRACERS, folder=folder).code == 0
    assert {(folder / name).stat().st_uid for name in NAMED} == {NOBODY}


def test_a_file_keeps_its_access_control_list(folder):
    # As after `setfacl -m u:4242:rw` on a private file, whose mode then reads 0660.
    entries = [(0x01, 6, -1), (0x02, 6, 4242), (0x04, 0, -1), (0x10, 6, -1), (0x20, 0, -1)]
    acl = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)
    try:
        for name in NAMED:
            os.setxattr(folder / name, "system.posix_acl_access", acl)
    except OSError:
        pytest.skip("this file system has no access control lists")
    assert as_a_user(folder, *TRACERS).code == 0
    assert {os.getxattr(folder / name, "system.posix_acl_access") for name in NAMED} == {acl}
