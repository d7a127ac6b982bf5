"""The operation counts behind the profile's rates are those of the kernels' formulas."""

import re

from support.making import shell
from support.running import ROOT, run


def test_every_declared_count_is_what_its_kernel_does(tmp_path):
    flags = "-std=c11 -ffp-contract=off -Isrc"
    for name in ("count_flops", "count_push"):
        shell(f"cc {flags} tests/flops/{name}.c -o {tmp_path}/{name} -lm", ROOT)
    printed = shell("./count_flops && ./count_push", tmp_path).stdout
    rows = [line.split() for line in printed.splitlines()]
    counted = {name: int(count) for name, _, count in rows}
    assert {name: int(declared) for name, declared, _ in rows} == counted

    headers = "".join(path.read_text() for path in ROOT.glob("src/kernels/*.h"))
    assert set(re.findall(r"\w+_FLOPS", headers)) == set(counted)

    report = run(
        "--profile", "--schedule=per-kernel", "--set=x_tracers=3", "--set=y_tracers=2"
    ).report
    cells, regions = 10 * 2, {region["name"]: region for region in report["profile"]}
    pushes = 3 * 2 * regions["step"]["calls"]
    assert regions["tracer_push"]["flops"] == counted.pop("PUSH_TRACERS_FLOPS") * pushes
    for name in counted.keys() - {"PRESSURE_FLOPS", "SOUND_SPEED_FLOPS"}:
        kernel = name.removesuffix("_FLOPS").lower()
        calls = regions[kernel if kernel == "field_summary" else "step"]["calls"]
        assert regions[kernel]["flops"] == counted[name] * cells * calls, kernel
