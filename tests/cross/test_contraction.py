"""No GPU compiler has fused a multiplication and an addition that the formulas keep apart.

A fused multiply-add is legitimate if a formula asks for it, or if it is part of a division or a
square root. So these tests compile the formulas' own out, and account for all that are left.
"""

import re
from functools import cache
from pathlib import Path

import pytest
from cross_builds import built
from support.making import shell
from support.running import ROOT

LOOP_NESTS = sorted(f"kernels/{path.stem}" for path in (ROOT / "src/kernels").glob("*.c"))
SOURCES = {
    "hip": ["cuda/kernels", "cuda/reductions"],
    "gfx90a": LOOP_NESTS,
    "sm_90": LOOP_NESTS,
}
# What an AMD GPU's correctly rounded expansions take. PTX has an instruction for each.
FMAS_IN_DIVISION, FMAS_IN_ROOT = 5, 7
# These have products and sums, and ask for no fused multiply-add.
WITHOUT_EXPLICIT_FMA = "flux_calc|ideal_gas|field_summary|add_up_fields"


def contractions(code: str) -> int:
    def count(pattern: str) -> int:
        return len(re.findall(pattern, code))

    on_amd = count(r"v_fmac?_f64") - FMAS_IN_DIVISION * count("v_div_fixup_f64")
    on_amd -= FMAS_IN_ROOT * count("v_rsq_f64")
    # ptxas may fuse whatever does not name its rounding.
    return on_amd + count(r"\b(fma\.rn|mul|add|sub)\.f64")


@cache
def commands(build: str) -> str:
    return shell(f"make -nB cross-{build} V=1", ROOT).stdout


def device_code(
    build: str, source: str, folder: Path, contraction: str = "-ffp-contract=off"
) -> str:
    """Compiles as the Makefile does, with `contraction` in place of its own flag."""
    target = rf"\S+/{build}/\S*{source}\.o"
    pattern = rf"^(.*(?:hipcc|CLOVER_ON_DEVICE).*) -MMD .*-c (src/{source}\.cu?) -o {target}"
    command, path = re.search(pattern, commands(build), re.MULTILINE).groups()
    command = command.replace("-ffp-contract=off", contraction)
    only = "--cuda-device-only -Wno-unused-command-line-argument"
    shell(f"{command} -DCLOVER_NO_MULTIPLY_ADD {only} -S {path} -o {folder}/code", ROOT)
    if "target triple" in (folder / "code").read_text():
        # Clang leaves this device's code generation to the link.
        shell(
            f"clang-19 --target=amdgcn-amd-amdhsa -mcpu={build} -nogpulib -O3 -S -x ir code",
            folder,
        )
        return (folder / "code.s").read_text()
    return (folder / "code").read_text()


@pytest.mark.parametrize(("build", "source"), [(b, s) for b in SOURCES for s in SOURCES[b]])
def test_nothing_is_contracted(tmp_path: Path, build: str, source: str) -> None:
    code = device_code(build, source, tmp_path)
    assert re.search(r"s_endpgm|\.entry", code), "there is no kernel"
    assert contractions(code) == 0
    assert not re.search(r"v_sqrt_f64|approx\S*\.f64", code), "these are not correctly rounded"


@pytest.mark.parametrize(
    ("build", "source", "flag"),
    [
        ("hip", "cuda/reductions", ""),
        ("gfx90a", "kernels/viscosity", "-ffp-contract=on"),
        ("gfx90a", "kernels/viscosity", "-ffp-contract=fast"),
        ("sm_90", "kernels/viscosity", "-ffp-contract=on"),
        ("sm_90", "kernels/viscosity", "-ffp-contract=fast"),
    ],
)
def test_contraction_would_be_seen(tmp_path: Path, build: str, source: str, flag: str) -> None:
    assert contractions(device_code(build, source, tmp_path, flag)) > 0


@pytest.mark.parametrize("build", ["hip", "gfx90a"])
def test_nor_does_the_link_contract(tmp_path: Path, build: str) -> None:
    binary, listing = built(build).read_bytes(), ""
    for image in re.finditer(rb"\x7fELF\x02\x01\x01\x40", binary):
        (tmp_path / "image").write_bytes(binary[image.start() :])
        # The header's ABI version may be newer than this disassembler, so it is told the GPU.
        listing += shell("llvm-objdump-15 -d --mcpu=gfx90a image", tmp_path).stdout
    functions = re.split(r"\n(?=[0-9a-f]+ <)", listing)
    kernels = [code for code in functions if re.match(f".*({WITHOUT_EXPLICIT_FMA})", code)]
    assert sum("v_mul_f64" in code for code in kernels) >= 4
    assert [code.split()[1] for code in kernels if contractions(code) != 0] == []
