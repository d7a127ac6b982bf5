"""Runs the published test problems and every known answer. `make validate` calls this."""

import argparse
import sys

from support.known import EVERY_ANSWER
from support.running import ROOT, run

PROBLEMS = [1, 2, 3, 4, 168, 287, 487]
LONG_PROBLEM = 5


def problem_passes(number, arguments, ranks):
    deck = ROOT / "decks" / f"test_problem_{number}.in"
    result = run(deck, *arguments, ranks=ranks, threads=None, timeout=None)
    test = result.report and result.report["test"]
    if not test:
        print(f"test problem {number:<4} FAILED  {result.stderr.strip()}")
        return False
    verdict = "passed" if test["passed"] else "FAILED"
    seconds = result.report["wall_seconds"]
    print(
        f"test problem {number:<4} {verdict}  within {test['error_percent']:.1e} %, {seconds:.1f} s"
    )
    return result.code == 0 and test["passed"]


def answer_matches(case, arguments, ranks):
    try:
        digest = case.check(*arguments, ranks=ranks, threads=None, timeout=None)
    except AssertionError as error:
        print(f"{case!s:<24} FAILED  {error}")
        return False
    print(f"{case!s:<24} passed  digest {digest}")
    return True


def main():
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to clover_leaf.")
    parser.add_argument("--all", action="store_true", help=f"include test problem {LONG_PROBLEM}")
    parser.add_argument("--ranks", type=int, default=1)
    options, arguments = parser.parse_known_args()
    sys.stdout.reconfigure(line_buffering=True)
    problems = sorted([*PROBLEMS, LONG_PROBLEM]) if options.all else PROBLEMS
    outcomes = [answer_matches(case, arguments, options.ranks) for case in EVERY_ANSWER]
    outcomes += [problem_passes(number, arguments, options.ranks) for number in problems]
    print(f"{sum(outcomes)} passed, {outcomes.count(False)} failed")
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
