"""What the tools leave behind when they fail, and when nobody reads them."""

import os
import resource
import subprocess
import sys

import pytest
from support.made_up_reports import made_up, saved, tool
from support.running import ROOT

# Each tool's command, and the files that it writes.
TOOLS = {
    "compare": (["tools/compare_runs.py"], {"compare.csv", "compare.json", "report.html"}),
    "scale": (["tools/scaling.py", "--from"], {"scaling.csv", "scaling.json", "report.html"}),
}


@pytest.fixture
def reports(tmp_path):
    return saved(tmp_path, [made_up({"pdv": 1}), made_up({"pdv": 2}, threads=2)])


def started(name, arguments, out, **options):
    script, *words = TOOLS[name][0]
    command = [sys.executable, "-S", "-B", ROOT / script, *words, *arguments, "--out", out]
    return subprocess.run(command, check=False, **options)


def files_in(folder):
    return {path.name for path in folder.iterdir()}


@pytest.mark.parametrize("name", TOOLS)
def test_a_failure_leaves_no_earlier_result_to_be_taken_for_its_own(tmp_path, reports, name):
    out = tmp_path / "out"
    assert (started(name, reports, out).returncode, files_in(out)) == (0, TOOLS[name][1])
    reports[0].unlink()
    assert (started(name, reports, out).returncode, files_in(out)) == (2, set())


@pytest.mark.parametrize("name", TOOLS)
def test_a_failure_removes_no_file_that_the_tool_did_not_write(tmp_path, name):
    command, outputs = TOOLS[name]
    for output in outputs:
        (tmp_path / output).write_text("mine")
    assert tool(*command, "gone.json", "--out=.", folder=tmp_path).returncode == 2
    assert files_in(tmp_path) == outputs


@pytest.mark.parametrize("name", TOOLS)
def test_a_full_disk_leaves_no_part_of_a_result(tmp_path, reports, name):
    out = tmp_path / "out"
    started(name, reports, out)
    room = max(path.stat().st_size for path in out.iterdir()) // 2

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    done = started(name, reports, out, preexec_fn=fill_disk, capture_output=True)
    assert (done.returncode, b"too large" in done.stderr, files_in(out)) == (2, True, set())


@pytest.mark.parametrize(
    ("name", "arguments", "code"),
    [("compare", [], 0), ("compare", ["--fail-slower=5"], 1), ("scale", [], 0)],
)
def test_a_reader_that_leaves_changes_nothing(tmp_path, reports, name, arguments, code):
    gone, pipe = os.pipe()
    os.close(gone)
    done = started(name, reports + arguments, tmp_path / "out", stdout=pipe, stderr=subprocess.PIPE)
    os.close(pipe)
    assert (done.returncode, b"Broken pipe" in done.stderr) == (code, False)
    assert files_in(tmp_path / "out") == TOOLS[name][1]
