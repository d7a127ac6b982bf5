"""The log is read here as each benchmark harness reads it."""

import re
import socket
import subprocess

import pytest
from support.answers import deck_of
from support.running import ROOT, collect, command, environment, run, settings

SUMMARY_KEYS = [
    "volume",
    "mass",
    "density",
    "pressure",
    "internal_energy",
    "kinetic_energy",
    "total_energy",
]


@pytest.fixture(scope="module")
def stock():
    return run(deck=(ROOT / "decks/test_problem_2.in").read_text(), threads=2)


def wall_clock(stock):
    return pytest.approx(stock.report["wall_seconds"], abs=1e-6)


def test_phoronix(stock):
    lines = stock.log.splitlines()
    assert float(lines[lines.index(" Clover is finishing") + 1].split()[2]) == wall_clock(stock)


def test_ramble(stock):
    number = r"[0-9]+\.[0-9]+E[+-][0-9]+"
    steps = re.findall(rf"^\s*Step\s+([0-9]+).*timestep\s+({number})", stock.log, re.MULTILINE)
    assert [int(step) for step, _ in steps] == list(range(1, 88))
    assert sum(float(dt) for _, dt in steps) == pytest.approx(
        stock.report["final"]["time"], rel=0.01
    )
    assert len(re.findall(r"^\s*Wall clock\s+[0-9]+\.[0-9]+$", stock.log, re.MULTILINE)) == 88
    summaries = re.findall(
        r"^\s*step:\s+([0-9]+)" + rf"\s+({number})" * 7 + "$", stock.log, re.MULTILINE
    )
    assert [[float(value) for value in row] for row in summaries] == [
        pytest.approx([summary[key] for key in ["step", *SUMMARY_KEYS]], rel=1e-15)
        for summary in stock.report["summaries"]
    ]
    assert re.search(rf"First step overhead\s+-?{number}", stock.log)


def test_reframe(stock):
    assert "Clover is finishing" in stock.log
    assert float(re.findall(r"Wall clock\s+(\S+)", stock.log)[-1]) == wall_clock(stock)
    kinetic_energy = re.search(r"step:\s+87((?:\s+\S+){7})", stock.log)[1].split()[5]
    assert float(kinetic_energy) == pytest.approx(1.19316898756307, rel=1e-12)


def test_uob_scripts(tmp_path):
    log = tmp_path / "named.out"
    result = run(
        "--file", ROOT / "decks/test_problem_1.in", "--out", log, "--staging-buffer", "auto"
    )
    assert result.code == 0
    assert "This test is considered PASSED" in log.read_text()
    assert " This test is considered PASSED\nOutcome: PASSED\n" in result.stdout
    assert "\n - Problem: 1\n - Outcome: PASSED\n" in result.stdout


def test_log_collectors():
    result = run(deck_of("walls"), "--profile", ranks=2, threads=3)
    for text in [result.log, result.stdout]:
        assert "\nClover Version    1.300\n   Task Count      2\n Thread Count:     3\n" in text
        (total,) = re.findall(r"Wall clock +(\S+)", "\n".join(text.splitlines()[-22:]))
        assert float(total) == wall_clock(result)


def test_lines_keep_their_columns():
    log = run().log
    step = " Step       2 time   0.0400000 control      max    timestep   4.00E-02"
    assert step + "       1,       1 x  5.00E-01 y  5.00E-01" in log.splitlines()
    assert re.search(
        r"\n Average time per cell    \d\.\d{4}E-\d\d\n Step time per cell       \d\.", log
    )
    assert re.search(
        r"\nTest problem   1 is within   0\.\d{7}E[+-]\d\d% of the expected solution\n", log
    )


def test_a_missed_answer_exits_1():
    result = run(*settings(end_step=70), ranks=2)
    assert result.code == 1
    assert "This test is considered NOT PASSED" in result.log
    assert "\nOutcome: FAILED\n - Problem: 1\n - Outcome: FAILED\n" in result.stdout
    assert not result.report["test"]["passed"]
    error = float(re.search(r"within +(\S+)%", result.log)[1])
    assert error == pytest.approx(result.report["test"]["error_percent"], rel=1e-6)


def test_without_a_test_nothing_says_passed():
    result = run(deck_of("walls"))
    assert "PASSED" not in result.log + result.stdout
    assert result.report["test"] is None


@pytest.mark.slow
def test_a_run_that_the_default_end_step_cuts_short_says_so(tmp_path):
    def warnings(*arguments):
        deck = "*clover\nstate 1 density=1 energy=1\nx_cells=1 y_cells=1 max_timestep=1e-6"
        quiet = ["--quiet", "--out=/dev/null", "--set=summary_frequency=0"]
        result = run(*quiet, *arguments, deck=deck, folder=tmp_path)
        assert (result.code, "warning" in result.stderr) == (0, bool(result.report["warnings"]))
        return result.report["warnings"]

    assert warnings("--set=end_step=639999", "--checkpoint=c.h5") == []
    assert warnings("--restart=c.h5", "--set=end_time=0.6399995") == []
    [text] = warnings("--restart=c.h5")
    assert "default end_step, 640000, at time 0.64, short of its end_time, 10;" in text


def test_the_report_has_its_fixed_keys(stock):
    report = stock.report
    assert report["format"] == 1
    assert (
        report["run"].items()
        >= {"backend": "openmp", "ranks": 1, "x_cells": 960, "y_cells": 960}.items()
    )
    assert report["run"]["settings"]["states"][1]["geometry"] == "rectangle"
    assert report["final"] == report["summaries"][-1]
    assert list(report["final"]) == ["step", "time", *SUMMARY_KEYS]
    assert f"State digest   {report['digest']}" in stock.log
    assert report["warnings"] == []


def test_the_memory_table_adds_up(stock):
    memory = stock.report["memory"]
    peaks = {row["purpose"]: row["peak_bytes"] for row in memory["by_purpose"]}
    assert 32 <= peaks["state"] / 960**2 <= 35
    assert peaks["state"] + peaks["scratch"] <= memory["peak_bytes"] <= sum(peaks.values())


def test_the_echo_is_written_in_few_pieces(tmp_path):
    """MPICH takes away its buffer. A socket of packets shows each write."""
    reader, writer = socket.socketpair(type=socket.SOCK_SEQPACKET)
    line = command(deck_of("walls"), "--json=report.json")
    with reader, subprocess.Popen(line, stdout=writer, cwd=tmp_path, env=environment()):
        writer.close()
        pieces = list(iter(lambda: reader.recv(1 << 20), b""))
    result = collect(tmp_path, 0, b"".join(pieces).decode(), "")
    assert result.step_lines[-1] in result.stdout
    assert len(pieces) <= 4 + 10 * result.report["wall_seconds"]
