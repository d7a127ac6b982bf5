"""Reports with round figures, and readers of what the tools make of them."""

import csv
import json
import subprocess
import sys
from xml.etree import ElementTree

from support.running import ROOT, environment

PROFILED = ROOT / "tests/reports/0.1.0-profiled.json"
PLAIN = ROOT / "tests/reports/0.1.0-plain.json"
HOSTILE = "=1+1 <script>alert(1)</script> \"'&|$\\frac$\x1b[2J\n流"
HALO_PARTS = ("pack", "wait", "unpack", "walls")


def region(name, parent, seconds, inclusive=None):
    def spread(value):
        return {"min": value, "avg": value, "max": value}

    return {
        "name": name,
        "parent": parent,
        "exclusive": spread(seconds if inclusive is None else 0),
        "inclusive": spread(seconds if inclusive is None else inclusive),
        "thread": {"max": seconds},
        "thread_deviation": 0.5,
        "flops": 6e9,
        "bytes": 3e9,
    }


def made_up(seconds, build=(), machine=(), settings=(), **run):
    """Ten steps of 64 x 64 cells, with these seconds in each region."""
    report = json.loads(PROFILED.read_text())
    report["run"] |= {"ranks": 1, "threads": 1, "nodes": 1, "job": None} | run
    for key, changes in [("build", build), ("machine", machine), ("settings", settings)]:
        report["run"][key].update(changes)
    report["wall_seconds"] = sum(seconds.values())
    report["profile"] = [region("step", None, 0, inclusive=report["wall_seconds"])]
    if halo := sum(seconds.get(name, 0) for name in HALO_PARTS):
        report["profile"].append(region("halo", "step", 0, inclusive=halo))
    report["profile"] += [
        region(name, "halo" if name in HALO_PARTS else "step", each)
        for name, each in seconds.items()
    ]
    return report


def with_cpu(share, report):
    """Its last rank had a CPU for only this share of the run."""
    seconds, count = report["wall_seconds"], report["run"]["ranks"]
    account = {"host": report["run"]["machine"]["host"], "cells": 9, "cpu_seconds": seconds}
    account |= {"compute_seconds": 0.9 * seconds, "wait_seconds": 0.1 * seconds}
    ranks = [account | {"rank": rank} for rank in range(count)]
    ranks[-1]["cpu_seconds"] *= share
    return report | {"by_rank": ranks}


def saved(folder, reports):
    paths = [folder / f"{place}.json" for place in range(len(reports))]
    for path, report in zip(paths, reports, strict=True):
        path.write_text(json.dumps(report))
    return paths


def tool(name, *arguments, folder=None, flags=(), stdout=subprocess.PIPE, **variables):
    return subprocess.run(
        [sys.executable, *flags, ROOT / name, *arguments],
        cwd=folder,
        env=environment(**variables),
        stdout=stdout,
        stderr=subprocess.PIPE,
        text=True,
        check=False,
    )


def csv_rows(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def page_in(folder):
    return ElementTree.fromstring((folder / "report.html").read_text(encoding="utf-8"))


def tables_of(page):
    """Each table as its rows of text, the heading first."""
    return [
        [[cell.text or "" for cell in row] for row in table.iter("tr")]
        for table in page.iter("table")
    ]
