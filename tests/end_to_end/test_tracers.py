"""Where tracers go, and that the redistribution neither loses nor doubles one."""

import json
import re

import pytest
from support.answers import TRACED, assert_known_tracers, deck_of, read_tracers
from support.cases import cases, rotated
from support.interrupting import limited
from support.random_decks import random_traced_problem
from support.running import ROOT, SCHEDULES, WAYS, run, settings, variant

# Hot gas at the left wall sweeps all the rest against the right one.
PISTON = """*clover
state 1 density=0.01 pressure=0.01
state 2 density=10 pressure=100 geometry=rectangle xmin=0 xmax=2 ymin=0 ymax=6
x_cells=32 y_cells=6 xmax=32 ymax=6 end_step=110 end_time=999 initial_timestep=0.1 scheme=cloverleaf
"""


def rows_of(result):
    return {row["name"]: row for row in result.report["profile"]}


@rotated(name=TRACED, ranks=[1, 2, 3, 4], quick=[("tracers_outflow", 4), ("tracers_periodic", 2)])
def test_known_tracers(name, ranks, tmp_path):
    """test_open_box.py takes them through the other back ends, and across a restart."""
    result = run(deck_of(name), "--dump=.", ranks=ranks, threads=1 + ranks % 2, folder=tmp_path)
    assert_known_tracers(name, result, tmp_path)


def assert_all_accounted_for(problem, most_ranks, *arguments, folder, **options):
    ranks, decomposition = problem.cut(most_ranks)
    arguments = ["--dump=.", *arguments, decomposition]
    result = run(*arguments, deck=problem.deck, ranks=ranks, folder=folder, **options)
    assert result.results == run("--backend=loops", deck=problem.deck).results
    if result.code != 0:
        return
    census, found = result.report["tracers"], result.report["run"]["settings"]
    ids = [row[0] for row in read_tracers(folder / "tracers.csv")]
    seeded = found["x_tracers"] * found["y_tracers"]
    assert ids == sorted(set(ids) & set(range(seeded)))
    assert len(ids) == census["count"] == seeded - census["removed"]
    assert census["removed"] == 0 or "outflow" in problem.deck


# Of the quick seeds, 18 has a thousand tracers on a ring, and 30 has more between open sides.
@rotated(
    seed=range(10, 31),
    most_ranks=[1, 2, 3, 4, 6],
    schedule=SCHEDULES,
    quick=[(30, 4, "fused"), (18, 2, "per-kernel")],
)
def test_none_is_lost_or_doubled_on_random_decks(seed, most_ranks, schedule, tmp_path):
    problem, arguments = random_traced_problem(seed), ["--schedule", schedule]
    options = {"folder": tmp_path, "threads": 2, "binary": variant("sanitized")}
    assert_all_accounted_for(problem, most_ranks, *arguments, **options)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(49, 55))
def test_none_is_lost_or_doubled_on_the_emulated_gpu(seed, tmp_path):
    options = {"folder": tmp_path, "binary": variant("emulated")}
    assert_all_accounted_for(random_traced_problem(seed), 1 + seed % 4, "--backend=cuda", **options)


# Rows of nodes that slide past each other, by 15 cells a step. No face has a flux, so nothing
# changes, and dt ignores their speed.
SLIDING_ROWS = "\n".join(
    [
        "*clover\nstate 1 density=1 pressure=0.01",
        *(
            f"state {j + 2} density=1 pressure=0.01 xvel={1920 * (-1) ** j} geometry=rectangle"
            f" xmin=0 xmax=32 ymin={j} ymax={j + 1}"
            for j in range(8)
        ),
        "x_cells=32 y_cells=7 xmax=32 ymax=7 x_boundary=periodic x_tracers=8 y_tracers=28",
        "initial_timestep=0.0078125 max_timestep=0.0078125 end_step=9 scheme=cloverleaf",
    ]
)


@cases(("way", "ranks"), quick=[("fused", 5), ("cuda fused", 4)], slow=[("fused", 1), ("loops", 2)])
def test_tracers_that_outrun_the_next_rank_still_arrive(way, ranks, tmp_path):
    binary, arguments = WAYS[way]
    arguments = [*arguments, "--dump=.", "--profile", f"--decomposition={ranks}x1"]
    result = run(*arguments, deck=SLIDING_ROWS, ranks=ranks, binary=binary, folder=tmp_path)
    expected = []
    for number in range(8 * 28):
        x, y = (number % 8 + 0.5) * 4, (number // 8 + 0.5) / 4
        expected.append((number, (x + 9 * 15 * (1 - 2 * (y % 1)) * (-1) ** int(y)) % 32, y))
    assert read_tracers(tmp_path / "tracers.csv") == expected
    assert ranks == 1 or rows_of(result)["tracer_exchange"]["calls"] >= 2 * 9


def test_all_may_crowd_onto_one_rank_at_48_bytes_each(tmp_path):
    arguments = ["--decomposition=2x1", "--profile", *settings(x_tracers=300, y_tracers=100)]
    result = run(*arguments, "--set=visit_frequency=999", deck=PISTON, ranks=2, folder=tmp_path)
    last = (tmp_path / "tracers.00001.00001.00110.vtk").read_bytes()
    crowd = int(re.search(rb"POINTS (\d+)", last)[1])
    assert 0.95 * 30000 < crowd <= result.report["tracers"]["count"] == 30000
    (memory,) = (
        row for row in result.report["memory"]["by_purpose"] if row["purpose"] == "tracers"
    )
    assert 40 * crowd < memory["peak_bytes"] < 48 * crowd


def test_each_phase_is_counted_in_the_profile_and_the_trace(tmp_path):
    arguments = [deck_of("tracers_periodic"), "--profile", "--trace=t.json"]
    result = run(*arguments, ranks=2, folder=tmp_path)
    rows, events = rows_of(result), json.loads((tmp_path / "t.json").read_text())["traceEvents"]
    counts = {}
    for phase in ["push", "locate", "pack", "exchange", "unpack"]:
        name = f"tracer_{phase}"
        counts[phase], spread = 2 * rows[name]["tracers"]["avg"], rows[name]["tracers"]
        assert sum(e["args"]["tracers"] for e in events if e["name"] == name) == counts[phase]
        numbers = re.search(rf"(?m)^ {name} +(\d+) +\d+ +(\d+) +(\S+) ", result.log).groups()
        assert numbers == (
            f"{spread['min']:.0f}",
            f"{spread['max']:.0f}",
            f"{spread['max'] / spread['avg']:.2f}",
        )
    assert counts["push"] == counts["locate"] == 63 * 300
    assert counts["pack"] == counts["exchange"] == counts["unpack"] > 63
    sent = sum(e["args"]["bytes_sent"] for e in events if e["name"] == "tracer_exchange")
    assert sent == rows["tracer_exchange"]["bytes"] == 40 * counts["exchange"]


def test_without_tracers_nothing_tells_of_them(tmp_path):
    arguments = ["--profile", "--dump=.", "--checkpoint=c.h5", "--set=visit_frequency=999"]
    result = run(*arguments, deck=PISTON, folder=tmp_path)
    assert result.report["tracers"] is None
    assert "tracer" not in str([result.report["profile"], result.report["memory"]])
    assert "tracer" not in result.log.lower().replace(str(ROOT).lower(), "")
    assert b"tracer" not in (tmp_path / "c.h5").read_bytes()
    assert not list(tmp_path.glob("tracers*"))
    assert result.digest == run(*settings(x_tracers=7, y_tracers=2), deck=PISTON).digest


def test_each_copy_has_the_lattice():
    result = run("--replicate=3x2", *settings(x_tracers=5, y_tracers=4, end_step=1), deck=PISTON)
    assert result.report["tracers"]["count"] == 6 * 20


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("x_tracers=4", "clover.in:5: x_tracers is 4, but y_tracers is 0"),
        ("x_tracers=0 y_tracers=4", "clover.in:5: y_tracers is 4, but x_tracers is 0"),
        ("x_tracers=-1 y_tracers=4", "clover.in:5: x_tracers must"),
        ("x_tracers=2.5 y_tracers=4", "clover.in:5: x_tracers"),
        ("x_tracers=1 y_tracers=2000000000", "clover.in:5: y_tracers is over the limit"),
        ("x_tracers=1 y_tracers=1e30", "clover.in:5: y_tracers"),
        ("x_tracers=1000000000 y_tracers=1000000000", "1000000000x1000000000 tracers needs"),
    ],
)
def test_a_bad_lattice_is_refused(line, message):
    result = run(deck=PISTON + line)
    assert (result.code, result.log, message in result.stderr) == (2, None, True), result.stderr


def test_check_counts_their_memory():
    result = run("--check", *settings(x_tracers=2048, y_tracers=1024), deck=PISTON)
    in_all, own = re.search(r"Memory +(\S+) MiB.*tracers.*\((\S+) MiB", result.stdout).groups()
    assert 2 * 40 < float(own) <= float(in_all) < 2 * 48


@pytest.mark.slow
def test_a_crowd_that_outgrows_memory_stops_every_rank():
    def on_four_ranks(kibibytes, **lattice):
        arguments = ["--decomposition=4x1", *settings(**lattice)]
        return run(*arguments, deck=PISTON, ranks=4, prefix=limited(f"-v {kibibytes}"))

    refusal = on_four_ranks(2000000, x_tracers=20000, y_tracers=10000)
    assert (refusal.code, "ulimit -v" in refusal.stderr) == (2, True), refusal.stderr
    in_use = 2000000 - int(re.findall(r"\((\d+) bytes\)", refusal.stderr)[1]) // 1024
    # A rank starts with 22 MB of the 88.
    result = on_four_ranks(in_use + 55000, x_tracers=2000, y_tracers=1000)
    assert (result.code, result.stderr.count("out of memory")) == (4, 1), result.stderr
    assert "for tracers" in result.report["error"]
    assert len(result.step_lines) > 1
