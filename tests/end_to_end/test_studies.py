"""Resuming and batch scripts in clover-scale, with stand-ins for the solver and srun."""

import json
import os
import re
import shlex
import subprocess

import pytest
from support.cases import cases
from support.made_up_reports import made_up, tool, with_cpu

DECK = "it's $(touch pwned) {ranks}\n.in"
OUT = "my `touch pwned` study"

# Notes each call, and writes the report for its ranks. Call number STOP_AT does ON_STOP first.
SOLVER = """#!/bin/bash
case "$*" in
  *--check*) [ -z "$BAD_DECK" ] && exec echo ' Memory    1.5 MiB'; echo bad deck >&2; exit 2;;
  *--settings*) exec echo '{"settings": {}}';;
  *--peaks*) cat peaks.json; exit;;
esac
printf '%s\\0' "$OMP_PLACES" "$@" >> arguments
echo "$RANKS" >> calls
echo "$SLURM_DISTRIBUTION" > distribution
report=${!#} log=${*: -2:1}
echo "a log" > "${log#--out=}"
cp "$RANKS.json" "${report#--json=}"
if [ "$(wc -l < calls)" = "$STOP_AT" ]; then eval "$ON_STOP"; fi
"""
SRUN = """#!/bin/bash
export RANKS=$2
shift 6
[ "${SRUN_EXPORT_ENV:-$SLURM_EXPORT_ENV}" = NONE ] && unset ${!OMP_*}
exec "$@"
"""


class Bench:
    def __init__(self, folder):
        self.folder = folder
        for name, text in {"solver": SOLVER, "srun": SRUN, DECK: "one", "calls": ""}.items():
            (folder / name).write_text(text)
            (folder / name).chmod(0o755)
        for ranks in (1, 2, 4):
            (folder / f"{ranks}.json").write_text(
                json.dumps(made_up({"pdv": 4 / ranks}, ranks=ranks))
            )
        peaks = {"ranks": 4, "threads": 1, "bytes_per_second": 1e9, "flops_per_second": 1e9}
        device = made_up({})["run"]["machine"]["device"]
        (folder / "peaks.json").write_text(json.dumps(peaks | {"device": device}))
        self.variables = {"PATH": f"{folder}:{os.environ['PATH']}", "OMP_PLACES": None}

    def scale(self, *arguments, threads=("--threads=1",), **variables):
        fixed = [DECK, "--binary=solver", "--launcher=srun", *threads, "--repeats=2"]
        return tool(
            "tools/scaling.py",
            *[*fixed, "--ranks=1,2", "--out", OUT, *arguments],
            folder=self.folder,
            flags=["-S"],  # without matplotlib, which is slow to load
            **self.variables | variables,
        )

    def calls(self):
        return (self.folder / "calls").read_text().split()

    def kept(self, pattern="*.json"):
        return sorted(path.name for path in (self.folder / OUT / "runs").glob(pattern))

    def unfinished(self):
        """Without the number of the process or job."""
        return [re.sub(r"-\d+\.", ".", name) for name in self.kept("unfinished/*")]

    def submit(self, name, **variables):
        script = self.folder / OUT / "runs" / name
        variables["PATH"] = self.variables["PATH"]
        return subprocess.run(
            ["bash", script], cwd="/", env=variables, capture_output=True, text=True, check=False
        )

    def study(self):
        return json.loads((self.folder / OUT / "scaling.json").read_text())


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)


@cases("kind", quick=[["--weak"]], slow=[[]])
def test_a_study_of_ranks_does_not_sweep_the_threads_too(bench, kind):
    done = bench.scale(*kind, "--repeats=1", threads=())
    assert (done.returncode, bench.calls()) == (0, ["1", "2"]), done.stderr


@pytest.mark.parametrize(
    ("stop", "code"), [("exit 5", 2), ("kill -TERM $PPID; exec sleep 30", 130)]
)
@pytest.mark.slow
def test_an_interrupted_study_resumes(bench, stop, code):
    assert bench.scale(STOP_AT=3, ON_STOP=stop).returncode == code
    assert bench.kept() == ["1x1-1.json", "2x1-1.json"]
    assert bench.unfinished() == ["1x1-2.json", "1x1-2.log"]
    done = bench.scale()
    assert (done.returncode, "2 of 4 runs" in done.stderr) == (0, True)
    assert bench.calls() == ["1", "2", "1", "1", "2"]
    assert {row["repeats"] for row in bench.study()["rows"]} == {2}


@cases(
    ("edited", "arguments", "variables"),
    quick=[("solver", [], {}), (None, [], {"OMP_PROC_BIND": "spread"})],
    slow=[(DECK, [], {}), (None, ["--weak"], {}), (None, ["--", "--schedule=per-kernel"], {})],
)
def test_another_study_neither_takes_the_runs_nor_loses_them(bench, edited, arguments, variables):
    bench.scale(STOP_AT=2, ON_STOP="exit 5")
    if edited:
        with (bench.folder / edited).open("a") as file:
            file.write("\n")
    bench.scale(*arguments, STOP_AT=4, ON_STOP="exit 5", **variables)
    assert bench.calls() == ["1", "2", "1", "2"]
    assert len(list((bench.folder / OUT).glob("runs-*/1x1-1.json"))) == 2


def test_fresh_runs_again(bench):
    bench.scale(STOP_AT=2, ON_STOP="exit 5")
    bench.scale("--fresh", STOP_AT=3, ON_STOP="exit 5")
    assert (bench.calls(), bench.kept()) == (["1", "2", "1"], [])


def test_a_deck_edited_during_a_study_stops_it(bench):
    done = bench.scale(STOP_AT=2, ON_STOP=f"echo two > {shlex.quote(DECK)}")
    assert (done.returncode, "changed during the study" in done.stderr) == (2, True)
    assert bench.kept() == ["1x1-1.json"]


SLURM = ["--slurm", "--cores-per-node=2", "--ranks=1,4", "--weak"]


def test_batch_scripts_run_resume_and_are_collected(bench):
    label = "--label=a 'b' \"c\" $(touch pwned)\n#SBATCH --nodes=99"
    written = bench.scale(*SLURM, "--", label)
    assert (written.returncode, "1.5 MiB" in written.stdout, bench.calls()) == (0, True, [])
    lines = (bench.folder / OUT / "runs/4x1.sbatch").read_text().splitlines()
    directives = {f"#SBATCH --{each}" for each in ("nodes=2", "ntasks=4", "exclusive", "mem=0")}
    assert directives <= set(lines[: lines.index("set -eu")])

    assert bench.submit("4x1.sbatch", STOP_AT="2", ON_STOP="exit 5").returncode == 5
    assert (bench.kept(), bench.unfinished()) == (["4x1-1.json"], ["4x1-2.json", "4x1-2.log"])
    assert (bench.folder / "distribution").read_text() == "block,NoPack\n"
    given = (bench.folder / "arguments").read_text().split("\0")
    assert given[:4] == ["cores", DECK, label, "--replicate=2x2"]
    assert bench.submit("4x1.sbatch").returncode == 0
    bench.scale(*SLURM, "--", label)
    assert bench.kept("*.sbatch") == ["1x1.sbatch"]
    assert bench.submit("1x1.sbatch").returncode == 0
    assert bench.calls() == ["4", "4", "4", "1", "1"]

    files = (bench.folder / OUT / "runs").glob("*.json")
    done = tool("tools/scaling.py", "--from", *files, "--out", bench.folder / OUT)
    assert done.returncode == 0, done.stderr
    study = bench.study()
    assert (study["rows"][-1]["speed_up"], study["peaks"]["ranks"]) == (4, 4)
    assert list(bench.folder.rglob("pwned")) == []


def test_a_job_refuses_a_binary_rebuilt_while_it_queued(bench):
    bench.scale(*SLURM)
    (bench.folder / "solver").write_text(SOLVER + "\n")
    done = bench.submit("1x1.sbatch")
    assert (done.returncode, "solver has changed" in done.stderr, bench.calls()) == (2, True, [])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (SLURM, "bad deck"),
        (["--slurm"], "needs --cores-per-node"),
        ([*SLURM, "--threads=4"], "does not fit on a node of 2 cores"),
        (["--weak", "--", "--replicate", "2x2"], "sets --replicate itself"),
        (["--launcher=srun '"], "No closing quotation"),
    ],
)
def test_refusals(bench, arguments, cause):
    done = bench.scale(*arguments, BAD_DECK=1)
    assert (done.returncode, cause in done.stderr, bench.kept("*.sbatch")) == (2, True, [])


def test_a_study_that_fails_does_not_keep_the_last_ones_report(bench):
    assert bench.scale("--repeats=1").returncode == 0
    assert bench.scale("--weak", STOP_AT=3, ON_STOP="exit 5").returncode == 2
    assert [path for path in (bench.folder / OUT).iterdir() if path.is_file()] == []


def test_runs_keep_their_openmp_settings_where_slurm_exports_nothing(bench):
    bench.scale(*SLURM)
    assert bench.submit("1x1.sbatch", SLURM_EXPORT_ENV="NONE").returncode == 0
    bench.scale(STOP_AT=3, ON_STOP="exit 5", SLURM_EXPORT_ENV="NONE")
    given = (bench.folder / "arguments").read_text().split("\0")
    assert [given[k - 1] for k, word in enumerate(given) if word == DECK] == ["cores"] * 3


def test_a_run_on_other_threads_is_not_filed_as_the_points(bench):
    (bench.folder / "1.json").write_text(json.dumps(made_up({"pdv": 1}, threads=2)))
    cause = "ran on 1 x 2 ranks and threads, not the 1 x 1"
    done = bench.scale()
    assert (done.returncode, cause in done.stderr, bench.kept()) == (2, True, [])

    bench.scale(*SLURM)
    bench.submit("1x1.sbatch")
    files = (bench.folder / OUT / "runs").glob("*.json")
    done = tool("tools/scaling.py", "--from", *files, "--out", bench.folder / OUT)
    assert (done.returncode, cause in done.stderr) == (2, True)
    bench.scale(*SLURM)
    assert (bench.kept(), "1x1.sbatch" in bench.kept("*.sbatch")) == ([], True)


def test_the_same_command_makes_starved_runs_again(bench):
    (bench.folder / "2.json").write_text(json.dumps(with_cpu(0.1, made_up({"pdv": 9}, ranks=2))))
    bench.scale(STOP_AT=3, ON_STOP="exit 5")
    bench.scale(STOP_AT=4, ON_STOP="exit 5")
    assert bench.calls() == ["1", "2", "1", "2"]
