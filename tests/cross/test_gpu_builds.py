"""The builds for GPUs link, say what they are, and refuse to run without their GPU."""

from pathlib import Path

import pytest
from cross_builds import BARE, FOLDER, built
from support.answers import assert_known_answer, deck_of
from support.making import shell
from support.running import ROOT, run

NO_GPU = {
    "CUDA_VISIBLE_DEVICES": "",
    "ROCR_VISIBLE_DEVICES": "-1",
}


@pytest.mark.parametrize(
    ("build", "backend", "key", "target"),
    [
        ("hip", "hip", "hip", "gfx90a"),
        ("sm_90", "omp-target", "offload", "sm_90"),
        ("gfx90a", "omp-target", "offload", "gfx90a"),
    ],
)
def test_it_runs_on_the_cpu_and_never_falls_back(
    build: str, backend: str, key: str, target: str
) -> None:
    result = run(deck_of("walls"), binary=built(build), env=NO_GPU)
    assert_known_answer("walls", result)
    assert result.report["run"]["build"][key].endswith(target)
    assert result.report["run"]["build"]["cuda"] is None
    refused = run(deck_of("walls"), f"--backend={backend}", binary=built(build), env=NO_GPU)
    assert refused.code == 2
    assert "no GPU can be used" in refused.stderr or "finds no device" in refused.stderr


def test_the_hip_build_says_hip() -> None:
    listed = run("--list", binary=built("hip"), env=NO_GPU).stdout
    assert "\nhip: no GPU can be used" in listed
    assert "cuda" not in listed.lower()
    assert "\n HIP            5." in run("--version", binary=built("hip")).stdout
    assert "no CUDA back end" in run("--backend=cuda", binary=built("hip")).stderr


@pytest.mark.parametrize(("build", "vendor"), [("sm_90", "NVIDIA"), ("gfx90a", "AMD")])
def test_omp_target_knows_its_vendor(build: str, vendor: str) -> None:
    assert f"VENDOR VENDOR_{vendor}\n" in (FOLDER / build / "build_config.h").read_text()


def info(folder: Path, variables: str, gpu: str = "") -> str:
    """With that AMD GPU in the machine."""
    enumerator = folder / "rocm_agent_enumerator"
    enumerator.write_text(f"#!/bin/sh\necho gfx000 {gpu}\n")
    enumerator.chmod(0o755)
    done = shell(f"PATH={folder}:$PATH make info {BARE} NATIVE=0 {variables}", ROOT, check=False)
    return done.stdout + done.stderr


@pytest.mark.parametrize(
    ("variables", "gpu", "said"),
    [
        ("", "", "No HIP: there is no AMD GPU here"),
        ("", "gfx908", " for gfx908\n"),
        ("HIP=1", "", "No CUDA: HIP is built"),
        ("CUDA_ARCH=sm_90", "gfx908", "No HIP: CUDA was asked for"),
        ("HIP=0 CUDA=0 HIP_ARCH=gfx90a", "gfx908", "Note: HIP_ARCH has no effect"),
        ("HIP=1 CUDA=1", "", "either CUDA or HIP"),
        ("HIP_ARCH=gfx1", "", "cannot build for gfx1 "),
        ("HIP=1 HIPCC=not-here", "", "no working HIP was found"),
        ("HIP_ARCH=gfx90a HIPCC=not-here", "", "not-here is not on the PATH"),
    ],
)
def test_when_hip_is_built(tmp_path: Path, variables: str, gpu: str, said: str) -> None:
    assert said in info(tmp_path, variables, gpu)


def test_a_kernel_that_uses_scratch_memory_is_refused(tmp_path: Path) -> None:
    (tmp_path / "k.cu").write_text(
        "#include <hip/hip_runtime.h>\n"
        "__global__ void k(int *p) { volatile int a[99]; a[p[0]] = 1; *p = a[p[1]]; }\n"
    )
    command = f"HIP_PLATFORM=amd {ROOT}/make/refuse_spills.sh hipcc --offload-arch=gfx90a -c k.cu"
    done = shell(f"{command} -Rpass-analysis=kernel-resource-usage", tmp_path, check=False)
    assert done.returncode == 1
    assert "has ScratchSize" in done.stderr


def test_partitions_of_one_amd_gpu_have_identities_of_their_own(tmp_path: Path) -> None:
    """Devices 1 and 2 differ from 0 only in the UUID, and only in the PCI function."""
    (tmp_path / "partitions.cpp").write_text("""
        #include "cuda/vendor.cuh"
        hipError_t hipDeviceGetUuid(hipUUID *uuid, int device) {
          uuid->bytes[15] = device == 1;
          return hipSuccess;
        }
        hipError_t hipDeviceGetPCIBusId(char *address, int bytes, int device) {
          snprintf(address, bytes, "0000:01:00.%d", device == 2);
          return hipSuccess;
        }
        int main() {
          for (int device : {0, 1, 2, 0}) printf("%lx ", identity_of(device, {}));
        }
    """)
    build = f"HIP_PLATFORM=amd hipcc -std=c++17 --offload-arch=gfx90a -I{ROOT}/src partitions.cpp"
    *partitions, again = shell(f"{build} >&2 && ./a.out", tmp_path).stdout.split()
    assert (len(set(partitions)), again) == (3, partitions[0])
