"""The library, as its callers find it: installed, and through pkg-config."""

import os
import re

import pytest
from support.answers import FOLDER, deck_of
from support.making import shell
from support.running import ROOT, output_of, run, variant

PREFIX = ROOT / "build/test/installed"
EXAMPLES = PREFIX / "share/clover_leaf/examples"
PKG_CONFIG = f"PKG_CONFIG_PATH={PREFIX}/lib/pkgconfig pkg-config"
STRICT = "-Wall -Wextra -Wpedantic -Werror"
MPICC = os.environ.get("C_MPI_COMPILER", "mpicc")


def build(compiler, source, folder):
    shell(f"{compiler} {STRICT} {source} $({PKG_CONFIG} --cflags --libs clover) -lm", folder)
    return folder / "a.out"


def test_the_shortest_example_solves_test_problem_1(tmp_path):
    program = build("cc", EXAMPLES / "shortest.c", tmp_path)
    line = f"kinetic energy {run().report['final']['kinetic_energy']:.14f}\n"
    assert output_of(program) == line
    assert output_of(program, ranks=2) == 2 * line


def test_the_gresho_vortex_converges_and_is_the_same_on_two_ranks(tmp_path):
    program = build(MPICC, EXAMPLES / "gresho.c", tmp_path)
    lines = [output_of(program, cells) for cells in (20, 40, 80)]
    coarse, middle, fine = (float(re.search(r"error (\S+)", line)[1]) for line in lines)
    assert 0 < 4 * fine < 2 * middle < coarse < 0.05
    assert re.search("digest [0-9a-f]{16}", lines[1])
    assert output_of(program, 40, ranks=2) == lines[1]


@pytest.mark.parametrize("compiler", ["cc -std=c99", "c++ -std=c++11 -x c++"])
def test_the_header_stands_alone_in_c99_and_cxx(compiler, tmp_path):
    (tmp_path / "main.c").write_text(
        "#include <clover.h>\nint main(void) { return !clover_is_finished(0); }\n"
    )
    assert output_of(build(compiler, "main.c", tmp_path)) == ""


@pytest.mark.slow
def test_cmake_finds_it_for_c_and_fortran(tmp_path):
    shell(f"cp -a {PREFIX} 'moved here' && cp -r {ROOT}/tests/library source", tmp_path)
    release = shell(f"{PKG_CONFIG} --modversion clover", ROOT).stdout.strip()
    cmake = f"FC=mpifort cmake -DCMAKE_PREFIX_PATH='{tmp_path}/moved here'"
    shell(f"{cmake} -S source -B . -DEXAMPLES={EXAMPLES} -DRELEASE={release}", tmp_path)
    shell("cmake --build . && cmake --install . --prefix middle", tmp_path)
    shell(f"{cmake} -S source/downstream -B downstream -DMIDDLE={tmp_path}/middle", tmp_path)
    shell("cmake --build downstream", tmp_path)
    assert output_of(tmp_path / "downstream/main") == f"{release}\n"
    assert output_of(tmp_path / "shortest").startswith("kinetic energy 1.8228036731")
    version, digest = output_of(tmp_path / "caller", ranks=2, folder=tmp_path).lower().split()
    assert version in run("--version").stdout.split()
    gas = "*clover\nstate 1 density=1 energy=2 xvel=1\n"
    assert digest == run(deck=gas + "x_cells=30 y_cells=20 end_step=20 end_time=100").digest


@pytest.mark.slow
def test_fortran_gets_the_programs_summary_of_an_axisymmetric_deck(tmp_path):
    source = ROOT / "tests/library/can.f90"
    program = build(f"gfortran $({PKG_CONFIG} --variable=fortran_module clover)", source, tmp_path)
    declaration = re.search(r"(?s)deck = (.*?)type", source.read_text())[1]
    deck = "\n".join(re.findall(r'"(.*?)"', declaration))
    final = run(deck=deck).report["final"]
    assert list(map(float, output_of(program).split())) == [
        final["volume"],
        final["kinetic_energy"],
    ]


def test_the_fortran_module_is_standard_and_has_every_function(tmp_path):
    module = shell(f"{PKG_CONFIG} --variable=fortran_module clover", ROOT).stdout.strip()
    shell(f"gfortran -std=f2003 -Wall -Wextra -Werror -c {module}", tmp_path)
    public = re.findall(r"public :: (.*)", (PREFIX / "include/clover.f90").read_text())
    # clover_create's optional arguments stand for these.
    named = {"clover_create_fortran", "clover_create_with_arithmetic"}
    named |= {"clover_create_fortran_with_arithmetic", *re.findall(r"clover_\w+", " ".join(public))}
    assert symbols(PREFIX / "lib/libclover.so", "defined") <= named


def test_the_installed_program_runs_and_pkg_config_has_its_version():
    program, version = PREFIX / "bin/clover_leaf", shell(f"{PKG_CONFIG} --modversion clover", ROOT)
    assert version.stdout.strip() in run("--version", binary=program).stdout.split()
    assert run(deck_of("walls"), binary=program).digest == run(deck_of("walls")).digest


def symbols(library, kind):
    names = shell(f"nm -D --{kind}-only --format=just-symbols {library}", ROOT).stdout.split()
    return {name.split("@")[0] for name in names}


def test_it_exports_what_the_header_declares_and_nothing_else():
    declared = re.findall(r"(?m)^\w.*\b(clover_\w+)\(", (PREFIX / "include/clover.h").read_text())
    assert "clover_create" in declared
    assert symbols(PREFIX / "lib/libclover.so", "defined") == set(declared)


@pytest.mark.slow
def test_it_imports_nothing_that_exits_prints_or_takes_signals():
    # CUDA's runtime is linked in whole, and imports some of these, so this build has none.
    forbidden = re.compile(
        r"_*(exit|Exit|quick_exit|abort|assert_fail|v?errx?|v?warnx?|error|MPI_Abort|MPI_Finalize"
        r"|stdout|stderr|v?printf|puts|putchar|perror|(sysv_)?signal|sigaction|raise|kill)(_chk)?"
    )
    program = variant("offload")
    assert any(map(forbidden.fullmatch, symbols(program, "undefined")))
    imports = symbols(program.with_name("libclover.so.0"), "undefined")
    assert "MPI_Allreduce" in imports
    assert sorted(filter(forbidden.fullmatch, imports)) == []


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    return build(MPICC, ROOT / "tests/library/client.c", tmp_path_factory.mktemp("client"))


@pytest.mark.parametrize(
    ("case", "ranks"),
    [
        ("two_solvers", 2),
        ("sub_communicators", 3),
        ("idle_ranks", 3),
        ("bad_decks_and_options", 2),
        ("null_solver", 1),
        ("bad_arguments_change_nothing", 2),
        ("breakdowns", 2),
        ("fields_come_back_as_they_were_set", 2),
        ("fields_that_are_set_rule_the_run", 2),
        ("warnings", 2),
        ("advancing", 2),
        ("saving_and_restoring", 1),
        ("saving_and_restoring", 2),
        ("a_bad_state_is_not_saved", 2),
        ("a_breakdown_is_rolled_back", 2),
    ],
)
def test_a_caller(client, case, ranks, tmp_path):
    assert output_of(client, case, FOLDER, ranks=ranks, folder=tmp_path) == ""


@pytest.fixture(scope="module")
def discord(tmp_path_factory):
    return build(MPICC, ROOT / "tests/library/discord.c", tmp_path_factory.mktemp("discord"))


@pytest.mark.parametrize(
    ("case", "ranks"),
    [
        ("shared_nodes", 1),
        ("shared_nodes", 2),
        ("shared_nodes", 4),
        ("one_rank_moves_a_wall", 2),
        ("different_calls_after_a_breakdown", 2),
        ("an_objection", 2),
        ("one_rank_destroys", 3),
        ("one_rank_finalizes", 2),
        ("finalize_callbacks_destroy", 2),
    ],
)
def test_ranks_that_disagree(discord, case, ranks):
    assert output_of(discord, case, FOLDER, ranks=ranks) == ""


HOST = ROOT / "tests/library/host.c"


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    return build(f"{MPICC} -D_GNU_SOURCE -fopenmp", HOST, tmp_path_factory.mktemp("host"))


@pytest.mark.parametrize(
    ("case", "ranks"),
    [
        ("rounding_and_traps", 1),
        ("changing_threads", 1),
        ("forking_while_a_thread_saves", 1),
        ("no_room_for_threads", 1),
        ("no_room_for_a_file", 1),
        ("different_decks", 2),
        ("after_finalize", 2),
        pytest.param("few_communicators", 2, marks=pytest.mark.slow),
    ],
)
def test_a_host_with_ways_of_its_own(host, case, ranks, tmp_path):
    assert output_of(host, case, FOLDER, ranks=ranks, folder=tmp_path, OMP_STACKSIZE="64M") == ""


def test_the_stack_that_the_manual_asks_for_is_enough(host, tmp_path):
    manual = (ROOT / "docs/library.md").read_text()
    plain, with_cuda = re.search(r"(\d+) KiB of stack, or (\d+) KiB in a CUDA", manual).groups()
    has_cuda = re.search(r"CUDA +\d", run("--version").stdout)
    stack = f"{with_cuda if has_cuda else plain}K"
    assert output_of(host, "small_stacks", FOLDER, folder=tmp_path, OMP_STACKSIZE=stack) == ""


def test_a_host_with_a_decimal_comma(host, tmp_path):
    shell("localedef -i de_DE -f ISO-8859-1 ./de_DE", tmp_path)
    assert output_of(host, "decimal_comma", FOLDER, folder=tmp_path, LOCPATH=tmp_path) == ""


def test_a_host_keeps_its_own_gpu():
    assert output_of(variant("emulated").with_name("gpu_host")) == ""
