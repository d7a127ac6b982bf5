"""clover-compare names the slow or wrong host, in fleets of made-up reports."""

import json
import random

import pytest
from support.made_up_reports import HOSTILE, made_up, page_in, saved, tables_of, tool

from clover_leaf.compare.metrics import compare as compared
from clover_leaf.compare.runs import Repeat

DATE = "2030-01-02T03:04:05Z"
WRONG = {"digest": "0123456789abcdef"}


def on(host, seconds=1, **run):
    return made_up({"pdv": seconds}, machine={"host": host}, job="7", started=DATE, **run)


def fleet(count=40):
    return [on(f"node{k:02}", 1 + k % 5 / 200) for k in range(count)]


class Outcome:
    def __init__(self, folder, reports, *arguments):
        names = [path.name for path in saved(folder, reports)]
        done = tool("tools/compare_runs.py", *names, "--out=.", *arguments, folder=folder)
        assert "Traceback" not in done.stderr, done.stderr
        self.code, self.stdout, self.page = done.returncode, done.stdout, page_in(folder)
        self.json = json.loads((folder / "compare.json").read_text())
        self.found = [(each["kind"], *each["hosts"]) for each in self.json["findings"]]


def judged(reports, by_host=True, limit=10):
    repeats = [Repeat(f"{place}.json", report) for place, report in enumerate(reports)]
    return compared(repeats, [], by_host, limit)


def found_in(comparison):
    return [(each.kind, *each.hosts) for each in comparison.findings]


@pytest.mark.parametrize("mode", [["--by-host"], []])
def test_the_slow_and_the_wrong_host_come_first_everywhere(tmp_path, mode):
    reports = fleet()
    reports[0] |= WRONG
    reports[17] = on("node17", 1.5)
    outcome = Outcome(tmp_path, reports, *mode, "--fail-slower=10")
    assert (outcome.code, outcome.found) == (1, [("wrong", "node00"), ("slow", "node17")])
    verdict, _, wrong, slow = outcome.stdout.splitlines()[:4]
    assert verdict.startswith("Found 1 wrong, 1 slow, with 40 reports from 40 hosts")
    assert wrong.startswith("WRONG: node00 has another answer")
    assert slow.startswith("SLOW: node17 is ")
    assert slow.endswith(f"one run cannot tell that from noise. ({DATE}, 17.json)")
    assert outcome.page.find("body/p").text == verdict
    first_rows = [(row[0], *row[-2:]) for row in tables_of(outcome.page)[0][1:3]]
    assert first_rows == [("node00", "wrong", DATE), ("node17", "slow", DATE)]


def test_an_even_fleet_passes(tmp_path):
    outcome = Outcome(tmp_path, fleet(), "--by-host", "--fail-slower=5")
    assert (outcome.code, outcome.found, outcome.json["passed"]) == (0, [], True)
    assert outcome.json["baseline"]["wall_seconds"] == 1.01
    assert "scatter by 0.7 %" in outcome.stdout


def test_files_that_hold_no_report_are_named_and_the_rest_judged(tmp_path):
    (tmp_path / "cut.json").write_text(json.dumps(on("cut"))[:500])
    reports = [*fleet(3), on(HOSTILE, 2)]
    outcome = Outcome(tmp_path, reports, "cut.json", "gone.json", "--by-host")
    assert (outcome.code, outcome.found) == (2, [("slow", HOSTILE), ("unreadable",), ("missing",)])
    for text in (outcome.stdout, "".join(outcome.page.itertext())):
        assert ("cut.json is not JSON" in text, "there is no gone.json" in text) == (True, True)
    assert (list(outcome.page.iter("script")), "\x1b" in outcome.stdout) == ([], False)


@pytest.mark.parametrize(
    ("seconds", "kind", "words"),
    [
        ([1.5, 1.4, 1.6], "slow", "50.0 % slower than the median, in all 3 runs"),
        ([1, 1.15], "slow", "in 1 of 2 runs, which may be noise"),
        ([1, 1.5, 1], "unsteady", "in 1 of 3 runs, which is taken for noise"),
    ],
)
def test_repeats_tell_noise_from_a_slow_host(seconds, kind, words):
    comparison = judged([on("a"), on("b"), *(on("c", each) for each in seconds)])
    assert (found_in(comparison), comparison.exit_code) == ([(kind, "c")], kind == "slow")
    assert comparison.findings[0].text.endswith(words)


def test_a_limit_within_the_scatter_is_pointed_out():
    notes = judged([on(f"n{k}", 1 + k / 20) for k in range(9)]).notes
    assert "chance may name a sound host" in notes[0]
    assert notes[1] == "The baseline is itself more than 10 % slower than n0, n1."


def test_no_third_report_hides_a_slowdown():
    choose = random.Random(1).choice

    def any_report(seconds):
        return on(choose("ab"), seconds, label=choose([None, "x", "y"]), threads=choose([1, 1, 2]))

    for _ in range(300):
        pair, third = [any_report(1), any_report(1.15)], any_report(choose([0.5, 1, 1.1, 3]))
        assert judged(pair, by_host=False).exit_code == 1
        assert judged([*pair, third], by_host=False).exit_code == 1


def test_an_upgrade_that_changes_every_answer_is_not_outvoted():
    after = [on(host, label="after") | WRONG for host in "ab"]
    comparison = judged([on("a", label="before"), *after], by_host=False)
    assert found_in(comparison) == [("wrong", "a"), ("wrong", "b")]


def test_two_hosts_cannot_settle_an_answer_however_often_one_repeats_it():
    comparison = judged([on("a"), on("a"), on("b") | WRONG])
    assert found_in(comparison) == [("wrong", "a"), ("wrong", "b")]
    assert "the right one is not known" in comparison.findings[0].text


def test_a_host_that_is_wrong_once_is_wrong():
    (wrong,) = judged([on("a"), on("a") | WRONG, on("a"), on("b"), on("c")]).findings
    assert (wrong.hosts, wrong.reports, "in 1 of 3 runs" in wrong.text) == (["a"], ["1.json"], True)


def test_hosts_that_failed_or_are_unlike_the_rest(tmp_path):
    reports = [
        on("other", x_cells=32) | WRONG,
        on("missed") | {"exit_code": 1, "error": "not as expected"},
        on("broken") | {"exit_code": 3, "digest": None},
        on("narrow", threads=2),
        *fleet(3),
    ]
    outcome = Outcome(tmp_path, reports, "--by-host", "--fail-slower=10")
    found = [("wrong", "missed"), ("failed", "broken"), ("not comparable", "other")]
    assert (outcome.code, outcome.found) == (2, found)
    assert ["Threads", "1", "2", "narrow"] in tables_of(outcome.page)[1]
    assert Outcome(tmp_path, reports[1:3], "--by-host", "--fail-slower=10").found == found[:2]


def test_one_run_on_many_hosts_names_the_one_that_it_blames(tmp_path):
    ranks = [("a", 1, None), ("b", 1.4, None), ("c", 2, "short of CPU"), ("d", 1, None)]
    rows = [
        {"rank": rank, "host": host, "cells": 9, "compute_seconds": seconds, "blame": blame}
        for rank, (host, seconds, blame) in enumerate(ranks)
    ]
    outcome = Outcome(tmp_path, [on("a", 2) | {"by_rank": rows}], "--by-host", "--fail-slower=10")
    assert (outcome.code, outcome.found) == (1, [("slow", "c")])
    assert "c held up a run on 4 hosts: rank 2 took 100.0 % longer" in outcome.stdout


@pytest.mark.slow
def test_ten_thousand_reports_stay_readable(tmp_path):
    outcome = Outcome(tmp_path, [*fleet(9999), on("last", 1.5)], "--by-host")
    assert (outcome.code, outcome.found, len(outcome.json["runs"])) == (
        0,
        [("slow", "last")],
        10000,
    )
    assert len(outcome.stdout.splitlines()) < 40
    assert max(map(len, outcome.stdout.splitlines())) < 200


@pytest.mark.parametrize(
    ("odd", "code"),
    [
        (on("odd") | WRONG, 1),
        (on("odd") | {"exit_code": 1, "error": "not as expected"}, 1),
        (on("odd") | {"exit_code": 3, "digest": None}, 2),
        (on("odd", 3), 0),
    ],
    ids=["digest", "expect", "breakdown", "slow"],
)
def test_by_host_needs_a_limit_only_to_fail_a_slow_host(tmp_path, odd, code):
    outcome = Outcome(tmp_path, [*fleet(3), odd], "--by-host")
    assert (outcome.code, [hosts for _, hosts in outcome.found]) == (code, ["odd"])


def test_a_repeat_that_takes_many_times_as_long_is_not_noise():
    stalled = [on("c", seconds, label="x") for seconds in (1, 50, 1)]
    comparison = judged([on("a", label="x"), on("b", label="x"), *stalled])
    assert found_in(comparison) == [("slow", "c")]
    assert comparison.findings[0].text.endswith("in 1 of 3 runs, which is too much for noise")
    assert found_in(judged([*stalled, on("a")], by_host=False)) == [("slow", "c")]


def test_a_host_whose_tracers_alone_differ_is_the_one_named(tmp_path):
    reports = [each | {"tracers": {"digest": "aaaa"}} for each in fleet(3)]
    reports[0]["tracers"] = {"digest": "bbbb"}
    outcome = Outcome(tmp_path, reports, "--by-host")
    assert outcome.found == [("wrong", "node00")]
    assert "the same problem: tracer digest bbbb, not aaaa." in outcome.stdout
    assert [row[4][16:] for row in tables_of(outcome.page)[0][1:]] == ["+bbbb", "+aaaa", "+aaaa"]
    first = outcome.json["runs"][0]
    assert (first["digests"], first["tracer_digests"]) == ([reports[0]["digest"]], ["bbbb"])
