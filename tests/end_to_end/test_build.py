"""A build is what was asked for, or says how it is not. Scripts stand in for other toolchains."""

import re
import shutil

import pytest
from support.making import shell
from support.running import ROOT

# Each probe takes time, so a test leaves out the parts that it does not look at.
BARE = "CUDA=0 HIP=0 HDF5=0 PNG=0 NATIVE=0"
EXACT = "-fno-fast-math -ffp-contract=off -fno-math-errno"
MPICC = shutil.which("mpicc")


class Toolchain:
    """A folder at the front of the PATH."""

    def __init__(self, folder):
        self.folder = folder

    def add(self, name, script):
        (self.folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.folder / name).chmod(0o755)

    def shell(self, arguments, check):
        folder = self.folder
        start = f"PATH={folder}:$PATH PKG_CONFIG_PATH={folder} make BUILD={folder}/build {BARE}"
        return shell(f"{start} {arguments}", ROOT, check)

    def make(self, arguments):
        return self.shell(arguments, check=True).stdout

    def refusal(self, arguments):
        done = self.shell(f"-n {arguments}", check=False)
        assert done.returncode != 0
        return done.stderr

    def commands(self, arguments):
        """One that compiles, and the one that links."""
        text = self.make(f"-n binary {arguments}")
        return [re.search(f".* {part} .*", text)[0] for part in [r"-c \S+\.c", r"-o \S+_leaf"]]


@pytest.fixture
def tools(tmp_path):
    return Toolchain(tmp_path)


@pytest.mark.parametrize("variable", ["C_OPTIONS", "CFLAGS_GNU", "CFLAGS"])
def test_flags_reach_the_compiler_and_the_link_before_the_exact_ones(tools, variable):
    for command in tools.commands(f"COMPILER=GNU {variable}='-pg -Ofast'"):
        assert re.search(f" -pg -Ofast .*{EXACT} ", command)


def test_the_openmp_flag_can_be_named(tools):
    for command in tools.commands("MPI=0 COMPILER=CLANG OMP_CLANG=-fopenmp=libomp"):
        assert " -fopenmp=libomp " in command


@pytest.mark.parametrize("value", ["1", "yes"])
def test_debug_keeps_the_assertions(tools, value):
    assert " -O1 -g " in tools.make(f"info MPI=0 DEBUG={value}")


@pytest.mark.parametrize(
    ("name", "program"),
    [
        ("ARM", "armclang"),
        ("PGI", "nvc"),
        ("NVHPC", "nvc"),
        ("XL", "ibm-clang"),
        ("XLF", "ibm-clang"),
    ],
)
@pytest.mark.slow
def test_a_compiler_name_chooses_its_program(tools, name, program):
    tools.add(program, 'exec gcc "$@"')
    for command in tools.commands(f"MPI=0 COMPILER={name}"):
        assert command.startswith(f"{program} ")


@pytest.mark.parametrize(
    ("mark", "openmp", "exact"),
    [
        ("__NVCOMPILER", "-mp", "-Kieee -Mnofma"),
        ("__ibmxl__", "-qsmp=omp", "-qstrict -qfloat=nomaf"),
        ("__INTEL_COMPILER", "-fopenmp", "-fp-model strict -no-fma"),
    ],
)
def test_a_vendors_compiler_gets_its_own_flags(tools, mark, openmp, exact):
    tools.add("vendor", f'exec gcc -D{mark} $(echo " $* " | sed "s/ {openmp} / -fopenmp /")')
    for command in tools.commands("MPI=0 CC=vendor"):
        assert re.search(f" {openmp} (.* )?{exact} ", command)


@pytest.mark.parametrize("wrapper", ["", "C_MPI_COMPILER=mpicc"])
@pytest.mark.slow
def test_a_wrapper_that_runs_another_compiler_is_noted(tools, wrapper):
    info = tools.make(f"info COMPILER=ARM CC_ARM=not-here {wrapper}")
    assert re.search("MPI +yes", info)
    assert "Note: COMPILER=ARM does not choose the compiler: mpicc runs " in info


def test_a_wrapper_given_as_cc_is_the_one_used(tools):
    tools.add("mpiicx", f'exec {MPICC} "$@"')
    assert "through mpiicx\n" in tools.make("info CC=mpiicx")


def test_each_variable_with_no_effect_is_noted_and_no_other(tools):
    idle = "MPI_COMPILER OPTIONS FLAGS_GNU IEEE I3E_GNU CFLAGS_INTEL NV_ARCH CODE_GEN_VOLTA DEBUG"
    given = " ".join(f"{name}=x" for name in idle.split())
    plan = tools.make(f"-n COMPILER=GNU CFLAGS_GNU=-O2 OMP_GNU=-fopenmp C_OPTIONS=-g {given}")
    assert sorted(re.findall(r"Note: (\S+)", plan)) == sorted(idle.split())


def test_a_named_wrapper_must_work(tools):
    tools.add("site-mpicc", "echo 'no licence for today' >&2; exit 1")
    assert "no licence for today" in tools.refusal("C_MPI_COMPILER=site-mpicc")
    assert "not found" in tools.refusal("C_MPI_COMPILER=not-here")
    assert "mpi.h" in tools.refusal("C_MPI_COMPILER=gcc")
    assert "C_MPI_COMPILER has no effect" in tools.make("info MPI=0 C_MPI_COMPILER=site-mpicc")


def test_a_broken_default_wrapper_is_left_out_with_its_reason(tools):
    tools.add("mpicc", 'echo "can\'t find libfabric" >&2; exit 1')
    assert "No MPI: can't find libfabric\n" in tools.make("info")


def test_a_compiler_without_openmp_is_refused_unless_that_was_asked_for(tools):
    tools.add("plain", 'case "$*" in *-fopenmp*) echo no libomp here; exit 1; esac; exec gcc "$@"')
    assert re.search("OPENMP=0.*no libomp here", tools.refusal("MPI=0 CC=plain"))
    assert "Left out: MPI OpenMP " in tools.make("-n MPI=0 CC=plain OPENMP=0")


def test_a_compiler_that_ignores_the_openmp_flag_is_refused(tools):
    tools.add("deaf", 'exec gcc $(echo "$*" | sed s/-fopenmp//) -lgomp')
    assert "_OPENMP" in tools.refusal("MPI=0 CC=deaf")


def test_a_missing_compiler_is_blamed_before_openmp(tools):
    assert "the compiler not-here does not work" in tools.refusal("MPI=0 CC=not-here")


@pytest.mark.parametrize(
    ("goal", "does"),
    [("clean", "rm -rf"), ("help", "help.txt"), ("setup test", "apt-get"), ("dist", "tar ")],
)
def test_goals_that_compile_nothing_need_no_compiler(tools, goal, does):
    broken = "CC=not-here C_MPI_COMPILER=not-here NVCC=not-here MPI=1 CUDA=1"
    # With -n a sub-make would still run, and find nothing installed.
    assert does in tools.make(f"-n {goal} {broken} SUBMAKE=true")


@pytest.mark.parametrize("goal", ["", "binary", "install"])
def test_a_build_ends_by_naming_what_it_left_out(tools, goal):
    assert "Left out: CUDA HDF5 libpng (" in tools.make(f"-n {goal}").splitlines()[-1]


def add_library(tools, name, code, libraries=""):
    (tools.folder / "library.c").write_text(code)
    shell(
        f"gcc -shared -fPIC library.c -o lib{name}.so -Wl,-soname,lib{name}.so "
        f"-L. -Wl,-rpath,{tools.folder} {libraries}",
        tools.folder,
    )


def add_mpi_and_hdf5(tools, hdf5s_mpi):
    """Two MPIs with one interface, as Intel's and MPICH have. The wrapper uses the first."""
    here = tools.folder
    for name in ["mpi", "mpich_other"]:
        add_library(tools, name, "int MPI_Finalize(void) { return 0; }")
    code = "int MPI_Finalize(void); int H5open(void) { return MPI_Finalize(); }"
    add_library(tools, "hdf5", code, f"-l{hdf5s_mpi}")
    (here / "mpi.h").write_text("int MPI_Finalize(void);\n")
    (here / "hdf5.h").write_text(
        "#include <mpi.h>\nint H5open(void);\nenum { H5F_LIBVER_V18, H5_HAVE_PARALLEL };\n"
    )
    tools.add("mpicc", f'exec gcc -I{here} "$@" -L{here} -Wl,-rpath,{here} -lmpi')


def add_package(tools, name, libraries):
    (tools.folder / f"{name}.pc").write_text(
        f"Name: {name}\nDescription: a stand-in\nVersion: 1\nLibs: -L{tools.folder} {libraries}\n"
    )


@pytest.mark.parametrize("libraries", ["-lhdf5 -lmpich_other", "-lhdf5"])
@pytest.mark.slow
def test_an_hdf5_for_another_mpi_is_left_out(tools, libraries):
    add_mpi_and_hdf5(tools, "mpich_other")
    for name in ["hdf5", "hdf5-mpich"]:
        add_package(tools, name, libraries)
    assert re.search("No HDF5: .*another MPI: .*libmpich_other", tools.make("info HDF5="))
    assert "another MPI" in tools.refusal("HDF5=1")


def test_a_modules_hdf5_is_taken_when_the_systems_is_for_another_mpi(tools):
    add_mpi_and_hdf5(tools, "mpi")
    add_package(tools, "hdf5-mpich", "-lhdf5 -lmpich_other")
    add_package(tools, "hdf5", "-lhdf5")
    _, link = tools.commands("HDF5=1")
    assert " -lhdf5 " in link
    assert "mpich_other" not in link


def add_nvcc(tools, release, numbers, compiling="true"):
    """It knows the architectures with these numbers, and makes an object of any source."""
    (tools.folder / "main.c").write_text("int main(void) { return 0; }\n")
    shell("ar rc libcudart_static.a", tools.folder)
    tools.add(
        "nvcc",
        f"""
        for number in $(echo "$*" | grep -o 'sm_[0-9]*' | cut -c 4-); do
          echo {numbers} | grep -qw $number || {{ echo "Unsupported compute_$number"; exit 1; }}
        done
        case "$*" in
          --version) echo 'Cuda compilation tools, release {release}, V{release}.1';;
          --list-gpu-code) printf 'sm_%s\\n' {numbers};;
          --dryrun*) echo '#$ LIBRARIES= "-L{tools.folder}"';;
          *) {compiling} && gcc -c {tools.folder}/main.c -o "$(echo "$*" | sed 's/.* -o //')";;
        esac""",
    )


@pytest.mark.parametrize(
    ("release", "numbers", "asked", "chosen"),
    [
        ("11.8", "60 70 75 80 90", "", "sm_70 sm_75 sm_80 sm_90"),
        ("13.0", "75 80 90 100", "", "sm_75 sm_80 sm_90"),
        ("12.4", "60 70 80 90", "NV_ARCH=PASCAL", "sm_60"),
        ("12.4", "60 70 80 90", "NV_ARCH=Volta", "sm_70"),
        ("12.4", "60 70 80 90", "NV_ARCH=VOLTA CUDA_ARCH=sm_90", "sm_90"),
    ],
)
def test_architectures(tools, release, numbers, asked, chosen):
    add_nvcc(tools, release, numbers)
    assert f"CUDA      {release} for {chosen}\n" in tools.make(f"info MPI=0 CUDA= {asked}")


@pytest.mark.parametrize(
    ("asked", "reason"),
    [
        ("NV_ARCH=VOLTA", "Unsupported compute_70"),
        ("CUDA_ARCH='sm_80 sm_70'", "Unsupported compute_70"),
        ("NV_ARCH=FERMI", "NV_ARCH takes one of PASCAL VOLTA"),
    ],
)
def test_an_architecture_that_was_asked_for_must_be_known(tools, asked, reason):
    add_nvcc(tools, "13.0", "75 80 90")
    assert reason in tools.refusal(f"MPI=0 CUDA= {asked}")


@pytest.mark.parametrize(
    ("release", "compiling", "reason"),
    [
        ("11.7", "true", "11.8 or later"),
        ("9.2", "true", "11.8 or later"),
        ("12.0", "echo unsupported GNU version && false", "unsupported GNU version"),
    ],
)
@pytest.mark.slow
def test_an_nvcc_that_cannot_build_the_back_end_is_left_out(tools, release, compiling, reason):
    add_nvcc(tools, release, "70 80", compiling)
    assert ".cu" not in tools.make("-n MPI=0 CUDA=")
    assert re.search(f"No CUDA: .*{reason}", tools.make("info MPI=0 CUDA="))
    assert reason in tools.refusal("MPI=0 CUDA=1")
