"""clover-accept, with stand-ins for the solver and for Slurm's commands."""

import json
import os
import re

import pytest
from support.made_up_reports import made_up, tool

DECK = "it's $(touch pwned) {ranks}.in"
OUT = "100% `touch pwned`"
STAND_INS = {
    "solver": """
case "$*" in *--check*) [ -z "$BAD_DECK" ] && exec echo "$PLAN"; echo bad deck >&2; exit 2;; esac
report=${!#} log=${*: -2:1}
echo "$OMP_NUM_THREADS threads, $1" > "${log#--out=}"
[ -f "$SLURMD_NODENAME.json" ] || exit 1
shape='"ranks": '$RANKS', "threads": '${OMP_NUM_THREADS:-1}
sed "s/\\"ranks\\": 1, \\"threads\\": 1/$shape/" "$SLURMD_NODENAME.json" > "${report#--json=}"
""",
    "srun": """
export RANKS=$2
shift 6
[ "${SRUN_EXPORT_ENV:-$SLURM_EXPORT_ENV}" = NONE ] && unset ${!OMP_*}
[ "$SLURMD_NODENAME" = "$NARROWS" ] && export OMP_NUM_THREADS=2
exec "$@"
""",
    # A hidden partition shows under --all or under its own name, but the two options conflict.
    "sinfo": """
case "$*" in
  *--all*--partition*|*--partition*--all*) echo 'Conflicting options' >&2; exit 1;;
  *--all*|*--partition*) grep " $SINFO_PARTITION" nodes;;
  *) grep " $SINFO_PARTITION" nodes | grep -v ' hidden ';;
esac
""",
    "scontrol": """
[ "$2" = hostnames ] && exec tr , '\\n' <<< $3
cat details
""",
    # A job is numbered as its node, and has ended by the time that this returns.
    "sbatch": """
echo "$*" >> submitted
[ -n "$SBATCH_WAIT$SBATCH_ARRAY_INX" ] && exit 1
node=$(grep -o 'nodelist=n.' <<< "$*" | cut -d= -f2)
[ "$node" = "$REFUSES" ] && echo 'no such account' >&2 && exit 1
grep -q -- "--partition=[a-z,]*${BARS:-none}" <<< "$*" && echo "not in $BARS" >&2 && exit 1
export SLURM_EXPORT_ENV=$SBATCH_EXPORT
[ "$node" = "$QUEUES" ] || SLURMD_NODENAME=$node bash "${!#}" > /dev/null 2>&1
echo "${node#n};cluster"
""",
    "squeue": """
[ -n "$SQUEUE_PARTITION" ] && exit
[ "$SQUEUE_STATES" = all ] && seq 4 && kill -TERM $PPID
[ -z "$QUEUES" ] || { echo 99; echo "${QUEUES#n}"; kill -TERM $PPID; }
""",
    "scancel": '[ -n "$SCANCEL_STATE" ] || echo "$*" > cancelled',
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
    (tmp_path / "details").write_text("")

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
    habits = {"SQUEUE_PARTITION": "old", "SCANCEL_STATE": "RUNNING"}
    assert accept("-pnew", "--repeats=1", QUEUES="n2", **habits).returncode == 130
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


def test_the_checks_warnings_are_shown_before_the_jobs_wait(accept):
    plan = " Notice: it would not fit on this machine\n Warning: old.json is out of date"
    done = accept("-pnew", "--repeats=1", PLAN=plan)
    assert (done.returncode, done.stderr) == (0, "accept.py: warning: old.json is out of date\n")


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


@pytest.mark.parametrize(
    "habit",
    [
        {"SQUEUE_STATES": "all"},
        {"SINFO_PARTITION": "old"},
        {"SBATCH_WAIT": 1, "SBATCH_ARRAY_INX": "0-3"},
        {"SBATCH_EXPORT": "NONE", "SRUN_EXPORT_ENV": "NONE"},
    ],
    ids=lambda habit: next(iter(habit)),
)
def test_a_users_slurm_settings_change_nothing(accept, tmp_path, habit):
    done = accept("--nodelist=n1,n2,n3,n4", "--repeats=1", **habit)
    assert (done.returncode, "4 reports from 4 hosts" in done.stdout) == (0, True), done.stderr
    assert {log.read_text() for log in tmp_path.rglob("*.log")} == {f"8 threads, {DECK}\n"}


def test_no_job_asks_for_the_cores_that_a_node_keeps_for_itself(accept, tmp_path):
    (tmp_path / "details").write_text(
        "NodeName=n1 CoresPerSocket=4\n   CPUAlloc=0 CPUEfctv=16 CPUTot=16\n\n"
        "NodeName=n2 CoresPerSocket=4\n   CPUAlloc=0 CPUEfctv=12 CPUTot=16\n   CoreSpecCount=2\n\n"
        "NodeName=n3 CoresPerSocket=4\n   CPUAlloc=0 CPUTot=16\n   CoreSpecCount=1\n\n"
        "NodeName=n4 CoresPerSocket=4\n   CPUAlloc=0 CPUEfctv=10 CPUTot=16\n   CPUSpecList=0-5\n"
    )
    accept("-pnew", "--repeats=1")
    assert re.findall(r"--cpus-per-task=(\d+)", (tmp_path / "submitted").read_text()) == [*"8675"]


def test_a_node_is_reached_through_any_partition_that_takes_the_job(accept, tmp_path):
    with (tmp_path / "nodes").open("a") as nodes:
        nodes.write("\nn1 idle old 2 4")
    done = accept("--nodelist=n1,n2,n3,n4", "--repeats=1", BARS="new")
    assert findings(tmp_path) == [("missing", "n2"), ("missing", "n3")]
    assert ("2 reports from 2 hosts" in done.stdout, "not in new" in done.stdout) == (True, True)


@pytest.mark.parametrize("choice", [["-wn1,n5"], ["-phidden"], ["-phidden", "-wn1,n5"]], ids=str)
def test_a_node_of_a_hidden_partition_is_found(accept, tmp_path, choice):
    (tmp_path / "nodes").write_text("n1 idle new 2 4\nn5 idle hidden 2 4")
    (tmp_path / "n5.json").write_text(report_of("n5"))
    done = accept(*choice, "--repeats=1")
    assert (done.returncode, "2 reports from 2 hosts" in done.stdout) == (0, True), done.stderr


def test_a_node_that_ran_on_other_threads_than_it_was_given_does_not_pass(accept, tmp_path):
    done = accept("-pnew", "--repeats=1", NARROWS="n3")
    assert (done.returncode, findings(tmp_path)) == (2, [("not comparable", "n3")])
    assert "ran on 1 x 2 ranks and threads, not the 1 x 8" in done.stdout
