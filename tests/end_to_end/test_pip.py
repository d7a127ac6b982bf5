"""pip's ways of installing, into fresh environments that borrow the dependencies from this one."""

import re
import runpy
import sys
import sysconfig
import zipfile
from typing import Generic, TypeVar

import pytest
from support.answers import assert_known_answer, deck_of
from support.making import shell
from support.running import ROOT, run

pytestmark = pytest.mark.slow

PIP = "pip install -q --disable-pip-version-check --no-index --no-build-isolation"
# It is the packaging that is tested. The optimiser would take most of the time, and without it
# forced inlining would take still more.
QUICKLY = "CUDA=0 CFLAGS='-O0 -Dalways_inline=unused'"
SOLVE = f"""
from clover_leaf import Solver
from clover_leaf.solving.builds import best_build
solver = Solver(open('{deck_of("tube_x")}').read())
solver.run()
print(best_build().name, solver.digest())"""


def fresh_environment(folder):
    shell(f"{sys.executable} -m venv --without-pip venv", folder)
    (packages,) = folder.glob("venv/lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return folder / "venv/bin", packages / "clover_leaf"


def readme_example():
    return re.search(r"```python\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[1]


def test_a_wheel_from_the_sdist(tmp_path):
    log = shell(f"{QUICKLY} {sys.executable} -m build --no-isolation -o {tmp_path}", ROOT).stdout
    assert (log.count("src/deck/deck_check.c"), log.count("src/base/cpu_needs.c")) == (1, 2)
    (wheel,) = tmp_path.glob("clover_leaf-*-py3-none-linux_*.whl")
    assert "clover_leaf/py.typed" in zipfile.ZipFile(wheel).namelist()
    commands, package = fresh_environment(tmp_path)
    shell(f"{commands}/python -m {PIP} {wheel}", tmp_path)
    digest, deck = run(deck_of("tube_x")).digest, deck_of("tube_x")

    def solve():
        assert_known_answer("tube_x", run(deck, binary=commands / "clover_leaf", ranks=2))
        build, found = shell(f'{commands}/python -c "{SOLVE}"', tmp_path).stdout.split()
        assert found == digest
        return build, "=native" in shell(f"{commands}/clover_leaf --version", tmp_path).stdout

    assert solve() == ("native", True)
    shell(f"{commands}/clover-scale {deck} --threads 1 --repeats 1", tmp_path)
    assert (tmp_path / "scaling/report.html").is_file()
    for name in ("clover-compare", "clover-accept"):
        assert name in shell(f"{commands}/{name} --help", tmp_path).stdout
    shell(f"MPLBACKEND=agg {commands}/python - <<'END'\n{readme_example()}END", tmp_path)
    # As on a CPU that lacks this one's instructions.
    (package / "native/fits_cpu").write_text("#!/bin/sh\nexit 2\n")
    assert solve() == ("clover_leaf", False)


def test_the_hook_loads_whatever_parameters_hatchling_gives_its_base(monkeypatch):
    """Release 1.32.3 has two, and 1.33 has one."""

    class Base(Generic[TypeVar("Config"), TypeVar("Manager")]):
        pass

    monkeypatch.setattr("hatchling.builders.hooks.plugin.interface.BuildHookInterface", Base)
    assert issubclass(runpy.run_path(str(ROOT / "make/hatch_build.py"))["Make"], Base)


def test_from_a_git_url_with_only_a_compiler(tmp_path):
    shell(f"make dist TARBALL={tmp_path}/source.tar.gz", ROOT)
    shell("mkdir source && tar xf source.tar.gz -C source --strip-components=1", tmp_path)
    commit = "git -c user.name=test -c user.email= commit -qm all"
    shell(f"git init -q && git add . && {commit}", tmp_path / "source")
    commands, package = fresh_environment(tmp_path)
    bare = f"{QUICKLY} NATIVE=0 MPI=0 HDF5=0 PNG=0"
    shell(f"{bare} {commands}/python -m {PIP} git+file://{tmp_path}/source", tmp_path)
    assert not (package / "native").exists()
    for line, complaint in [
        ("solver.save('c.h5')", "CloverError: checkpoints need HDF5"),
        ("from mpi4py import MPI; Solver('', comm=MPI.COMM_WORLD)", "built without MPI"),
    ]:
        done = shell(f'{commands}/python -c "{SOLVE}\n{line}"', tmp_path, check=False)
        assert run(deck_of("tube_x")).digest in done.stdout
        assert complaint in done.stderr
