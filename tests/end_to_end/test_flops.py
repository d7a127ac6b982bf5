"""Each pass declares what its formula really reads, writes and computes."""

import re

import pytest
from support.making import shell
from support.running import ROOT, run

COMPILE = "cc -std=c11 -ffp-contract=off -Isrc"


def facts(folder, program, flags=""):
    shell(f"{COMPILE} {flags} tests/flops/{program}.c -o {folder}/{program} -lm", ROOT)
    return [line.split() for line in shell(f"./{program}", folder).stdout.splitlines()]


@pytest.mark.parametrize("formulas", ["", "-DCLOVER_FAST", "-DCLOVER_ACCURATE"])
def test_every_declaration_is_what_its_formula_does(tmp_path, formulas):
    rows = facts(tmp_path, "count_flops", formulas)
    assert [row for row in rows if row[-2] != row[-1]] == []
    sources = shell(f"{COMPILE} {formulas} -E src/kernels/passes.h", ROOT).stdout
    declared = set(re.findall(r"Pass (\w+)_pass\(", sources))
    declared -= {"volume_flux", "calc_dt_from_state"}  # these are parts of others
    if formulas == "-DCLOVER_FAST":
        declared.remove("ideal_gas_half_step")  # its predictor does that work
    assert {row[0] for row in rows} == declared | {"field_summary"}


def test_no_formula_asks_which_set_it_is_in():
    askers = shell("grep -rlE 'CLOVER_(FAST|ACCURATE)' src", ROOT).stdout.split()
    assert sorted(askers) == ["src/fused/loops.h", "src/kernels/passes.h", "src/lanes/arithmetic.h"]


def test_the_profile_counts_the_declared_operations(tmp_path):
    [[_, declared, counted]] = facts(tmp_path, "count_push")
    assert declared == counted
    arguments = ["--profile", "--schedule=per-kernel", "--set=x_tracers=3", "--set=y_tracers=2"]
    regions = {region["name"]: region for region in run(*arguments).report["profile"]}
    steps, cells = regions["step"]["calls"], 10 * 2
    assert regions["tracer_push"]["flops"] == int(counted) * 3 * 2 * steps
    assert regions["field_summary"]["flops"] == 22 * cells * regions["field_summary"]["calls"]
    # As docs/profiling.md gives them.
    for kernel, (operations, fields) in {
        "ideal_gas": (11, 7),
        "viscosity": (9, 5),
        "calc_dt": (16, 6),
        "pdv": (64, 18),
        "accelerate": (37, 7),
        "flux_calc": (8, 6),
        "advec_cell": (42, 26),
        "advec_mom": (76, 39),
        "reset_field": (0, 8),
    }.items():
        found = regions[kernel]["flops"], regions[kernel]["bytes"]
        assert found == (operations * cells * steps, 8 * fields * cells * steps), kernel
