"""Builds from the tarball, as packagers and harnesses do."""

import os
import re
import shutil
import sys
import tarfile

import pytest
from support.answers import assert_known_answer
from support.making import shell
from support.running import ROOT, run

COMMIT = "git -c user.name=test -c user.email= commit -qm all"
SPACK = "COMPILER=GNU C_MPI_COMPILER=mpicc MPI_COMPILER=mpif90 DEBUG=1 IEEE=1 CUDA=0"
# It is the packaging that is tested. The optimiser would take most of the time, and without it
# forced inlining would take still more.
QUICKLY = "-j2 CFLAGS='-O0 -Dalways_inline=unused'"


@pytest.fixture
def source(tmp_path):
    shell(f"make dist TARBALL={tmp_path}/source.tar.gz", ROOT)
    with tarfile.open(tmp_path / "source.tar.gz") as tarball:
        (top,) = {name.split("/")[0] for name in tarball.getnames()}
    shell("tar xf source.tar.gz", tmp_path)
    return tmp_path / top


def files_under(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


def assert_has_the_decks(folder):
    for deck in [*ROOT.glob("decks/*.in"), *ROOT.glob("InputDecks/*.in")]:
        copy = folder / deck.relative_to(ROOT)
        assert copy.read_text() == deck.read_text()
        assert copy.resolve() == folder.resolve() / deck.resolve().relative_to(ROOT)
    assert files_under(folder / "InputDecks/answers") == files_under(ROOT / "InputDecks/answers")


def test_the_tarball_has_the_decks_and_their_links_and_nothing_built(source, tmp_path):
    assert_has_the_decks(source)
    (source / "python/clover_leaf/libclover.so.0").touch()
    shell(f"make dist TARBALL={tmp_path}/again.tar.gz", source)
    assert "libclover" not in shell("tar tf again.tar.gz", tmp_path).stdout


@pytest.mark.slow
def test_the_tarball_names_the_commit_that_it_was_made_from(source, tmp_path):
    (source / "make/commit.txt").write_text("$Format:%H$\n")
    shell(f"git init -q && git add . && {COMMIT}", source)
    commit = shell("git rev-parse HEAD", source).stdout.strip()
    shell(f"make dist TARBALL={tmp_path}/again.tar.gz", source)
    shutil.rmtree(source)
    shell("tar xf again.tar.gz", tmp_path)
    shell("make CUDA=0 BUILD=objects objects/commit.h", source)
    assert f'"{commit}"' in (source / "objects/commit.h").read_text()


def assert_stages_and_uninstall_takes_only_ours(built, stage):
    places = f"{QUICKLY} {SPACK} PREFIX=/opt/clover DESTDIR={stage}"
    shell(f"make install {places}", built)
    staged = stage / "opt/clover"
    assert {"bin/clover_leaf", "share/man/man1/clover_leaf.1"} <= set(files_under(staged))
    (staged / "share/clover_leaf/decks/mine.in").touch()
    shell(f"make uninstall {places}", built)
    assert files_under(staged) == ["share/clover_leaf/decks/mine.in"]
    assert [path for path in staged.rglob("*") if path.is_symlink()] == []


@pytest.mark.slow
def test_spack_builds_a_clone_whose_install_runs_with_the_checkout_gone(source, tmp_path):
    shell(f"git init -q && git add . && {COMMIT}", source)
    shell(f"git clone -q file://{source} clone", tmp_path)
    clone = tmp_path / "clone"
    shell(f"make {QUICKLY} {SPACK}", clone)
    assert (clone / "clover.in").is_file()
    assert_known_answer("tube_x", run(binary=clone / "clover_leaf"))
    assert_stages_and_uninstall_takes_only_ours(clone, tmp_path / "stage")

    shell(f"make install {QUICKLY} {SPACK} PREFIX='{tmp_path}/my prefix'", clone)
    shutil.rmtree(clone)
    shutil.rmtree(source)
    prefix = tmp_path / "my prefix"
    deck = prefix / "share/clover_leaf/decks/test_problem_1.in"
    assert_known_answer("tube_x", run(deck, binary=prefix / "bin/clover_leaf", ranks=2))
    assert_has_the_decks(prefix / "share/clover_leaf")
    shell(
        f"{sys.executable} '{prefix}/bin/clover-scale' '{deck}' --threads 1 --repeats 1", tmp_path
    )
    assert (tmp_path / "scaling/report.html").is_file()
    # The shell must read pkg-config's output again, as make's does, for the blank in the prefix.
    flags = f"$(PKG_CONFIG_PATH='{prefix}/lib/pkgconfig' pkg-config --cflags --libs clover)"
    example = f"'{prefix}/share/clover_leaf/examples/shortest.c'"
    assert "1.8228036731" in shell(f'eval "cc {example} {flags}" && ./a.out', tmp_path).stdout


@pytest.mark.slow
def test_phoronix_builds_and_runs_with_only_a_compiler(source, tmp_path):
    (tmp_path / "mpicc").symlink_to(shutil.which("false"))
    missing = f"PATH={tmp_path}:$PATH NVCC=no-nvcc"
    built = shell(f"COMPILER=GNU {missing} make {QUICKLY}", source).stdout
    assert built.splitlines()[-1].startswith("Left out: MPI CUDA")
    shell("cp decks/test_problem_1.in clover.in", source)
    assert "Outcome: PASSED" in shell(f"COMPILER=GNU {missing} make run {QUICKLY}", source).stdout
    assert re.search(
        r"MPI +no\n.*CUDA +no\n", shell(f"{missing} make info", source).stdout, re.DOTALL
    )
    assert "no working MPI" in shell(f"{missing} make MPI=1", source, check=False).stderr


@pytest.mark.parametrize(
    ("name", "compiler"),
    [("GNU", "gcc"), ("CLANG", "clang"), ("AOCC", "clang"), ("INTEL", "icx"), ("CRAY", "cc")],
)
def test_compiler_names(name, compiler):
    info = shell(f"make info MPI=0 CUDA=0 HDF5=0 PNG=0 COMPILER={name}", ROOT).stdout
    assert f"through {compiler}\n" in info


@pytest.mark.slow
def test_arithmetic_that_cannot_be_overridden_stops_the_build(tmp_path):
    flags = "-mfpmath=387" if os.uname().machine == "x86_64" else "-D__FAST_MATH__"
    kernel = tmp_path / "src/kernels/pdv.o"
    done = shell(f"make {kernel} CC=gcc CUDA=0 CFLAGS={flags} BUILD={tmp_path}", ROOT, check=False)
    assert done.returncode != 0
    assert "change the rounding" in done.stderr


def test_the_man_page_is_up_to_date_and_the_manual_has_every_option():
    man_page = (ROOT / "docs/clover_leaf.1").read_text()
    assert man_page == run("--man-page").stdout, "run `make man-page`"
    options = set(re.findall(r"^  (--[\w-]+)", run("--help").stdout, re.MULTILINE))
    assert len(options) > 20
    assert set(re.findall(r"\.TP\n\\fB(--[\w-]+)", man_page.replace("\\-", "-"))) == options
    assert options <= set(re.findall(r"`(--[\w-]+)", (ROOT / "docs/usage.md").read_text()))
