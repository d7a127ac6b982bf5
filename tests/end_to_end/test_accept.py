"""clover-accept, with stand-ins for the solver and for Slurm's commands."""

import json
import os

import pytest
from support.made_up_reports import made_up, tool

DECK = "it's $(touch pwned) {ranks}.in"
OUT = "100% `touch pwned`"
STAND_INS = {
    "solver": """
case "$*" in *--check*) [ -z "$BAD_DECK" ] && exit; echo bad deck >&2; exit 2;; esac
report=${!#} log=${*: -2:1}
echo "$OMP_NUM_THREADS threads, $1" > "${log#--out=}"
cp "$SLURMD_NODENAME.json" "${report#--json=}"
""",
    "srun": 'shift 6; exec "$@"',
    "sinfo": "cat nodes",
    "scontrol": "tr , '\\n' <<< $3",
    # A job is numbered as its node, and has ended by the time that this returns.
    "sbatch": """
echo "$*" >> submitted
node=$(grep -o 'nodelist=n.' <<< "$*" | cut -d= -f2)
[ "$node" = "$REFUSES" ] && echo 'no such account' >&2 && exit 1
[ "$node" = "$QUEUES" ] || SLURMD_NODENAME=$node bash "${!#}" > /dev/null 2>&1
echo "${node#n};cluster"
""",
    "squeue": '[ -z "$QUEUES" ] || { echo 99; echo "${QUEUES#n}"; kill -TERM $PPID; }',
    "scancel": 'echo "$*" > cancelled',
}


@pytest.fixture
def accept(tmp_path):
    for name, text in STAND_INS.items():
        (tmp_path / name).write_text(f"#!/bin/bash\n{text}\n")
        (tmp_path / name).chmod(0o755)
    for host in ("n1", "n2", "n3", "n4"):
        (tmp_path / f"{host}.json").write_text(report_of(host))
    lines = [f"n{k} idle new 2 4" for k in (1, 2, 3, 4)]
    (tmp_path / "nodes").write_text("\n".join([*lines, "n4 idle old 2 4"]))

    def start(*arguments, **variables):
        path = f"{tmp_path}:{os.environ['PATH']}"
        fixed = [DECK, "--binary=solver", "--out", OUT]
        return tool("tools/accept.py", *fixed, *arguments, folder=tmp_path, PATH=path, **variables)

    return start


def report_of(host, seconds=1, **changes):
    return json.dumps(made_up({"pdv": seconds}, machine={"host": host}) | changes)


def findings(folder):
    found = json.loads((folder / OUT / "compare.json").read_text())["findings"]
    return [(each["kind"], *each["hosts"]) for each in found]


def test_every_node_runs_and_the_slow_one_is_named(accept, tmp_path):
    done = accept("--partition=new", "--ranks=2", "--sbatch=--time 5")
    assert (done.returncode, "12 reports from 4 hosts" in done.stdout) == (0, True), done.stderr
    last = (tmp_path / "submitted").read_text().splitlines()[-1]
    assert "--partition=new,old --nodelist=n4 --nodes=1 --ntasks=2 --cpus-per-task=4" in last
    assert ("--output=100%% `" in last, "--exclusive --mem=0 --time 5" in last) == (True, True)
    assert {log.read_text() for log in tmp_path.rglob("*.log")} == {f"4 threads, {DECK}\n"}

    (tmp_path / "n3.json").write_text(report_of("n3", 1.5))
    done = accept("--nodelist=n1,n2,n3,n4")
    assert (done.returncode, findings(tmp_path)) == (1, [("slow", "n3")])
    assert list(tmp_path.rglob("pwned")) == []


def test_no_node_is_passed_over_nor_excused_by_an_earlier_report(accept, tmp_path):
    assert accept("-pnew", "--repeats=2").returncode == 0
    (tmp_path / "n2.json").write_text(report_of("n2", exit_code=3, digest=None))
    (tmp_path / "n3.json").unlink()
    with (tmp_path / "nodes").open("a") as nodes:
        nodes.write("\nn5 drained new 2 4")
    done = accept("-pnew", "--repeats=2", REFUSES="n4")
    missing = [("missing", host) for host in ("n3", "n4", "n5")]
    assert (done.returncode, findings(tmp_path)) == (2, [("failed", "n2"), *missing])
    for excuse in ("/n3.out", "n4 lacks a report: no such account", "it is drained"):
        assert excuse in done.stdout
    # What a failed run wrote is kept.
    assert len(list((tmp_path / OUT).glob("*/n2-[12].*"))) == 8


def test_an_interruption_cancels_our_jobs_and_no_others(accept, tmp_path):
    assert accept("-pnew", "--repeats=1", QUEUES="n2").returncode == 130
    cancelled = set((tmp_path / "cancelled").read_text().split())
    assert {"2"} <= cancelled <= {"1", "2", "3", "4"}


@pytest.mark.parametrize(
    ("arguments", "variables", "cause"),
    [
        (["-pnew"], {"BAD_DECK": 1}, "bad deck"),
        ([], {}, "needs --partition or --nodelist"),
        (["--nodelist=n1,n9"], {}, "has no node n9"),
    ],
)
def test_refusals_come_before_any_job(accept, tmp_path, arguments, variables, cause):
    done = accept(*arguments, **variables)
    assert (done.returncode, cause in done.stderr) == (2, True)
    assert not (tmp_path / "submitted").exists()


def test_a_fleet_that_leaves_no_report_does_not_keep_the_last_pass(accept, tmp_path):
    assert accept("-pnew", "--repeats=1").returncode == 0
    for report in tmp_path.glob("n?.json"):
        report.unlink()
    assert accept("-pnew", "--repeats=1").returncode == 2
    assert [path for path in (tmp_path / OUT).iterdir() if path.is_file()] == []


def test_a_reader_that_leaves_does_not_stop_the_jobs(accept, tmp_path):
    gone, pipe = os.pipe()
    os.close(gone)
    done = accept("-pnew", "--repeats=1", stdout=pipe)
    os.close(pipe)
    assert (done.returncode, done.stderr, findings(tmp_path)) == (0, "", [])
