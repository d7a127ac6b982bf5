"""Checks that the runs of a scaling study solve one problem, and end with one answer."""

from clover_leaf.reporting.common import BenchmarkError, listed
from clover_leaf.reporting.reports import (
    EXACT,
    Json,
    answers_agree,
    arithmetic_of,
    digest_of,
    failure_of,
    hosts_of,
    marked,
    owe_same_bits,
    problem_differences,
    promise_of,
)


def check_pair(first: Json, report: Json) -> None:
    digests = f"the runs end with different digests: {digest_of(first)}, {digest_of(report)}"
    if differences := problem_differences(first, report):
        is_grown = {"x_cells", "y_cells"} & set(differences)
        raise BenchmarkError(
            f"the runs are different problems, by {', '.join(differences)}"
            + f"; {digests}" * (digest_of(first) != digest_of(report))
            + ("; a weak study needs --weak" if is_grown else "")
        )
    if not answers_agree(first, report):
        near = ", and with kinetic energies more than 0.001 % apart"
        raise BenchmarkError(digests + near * (not owe_same_bits(first, report)))


def check_agreement(reports: list[Json], weak: bool) -> None:
    if not reports:
        raise BenchmarkError("there is no report of a run")
    references: dict[object, Json] = {}
    # An exact run, if there is one, is the one that the others must match.
    for report in sorted(reports, key=lambda report: promise_of(report["run"]) != EXACT):
        if failure := failure_of(report):
            raise BenchmarkError(f"a run {failure}")
        run = report["run"]
        mesh = (run["x_cells"], run["y_cells"]) if weak else None
        # Against the first of all, and the first of its own arithmetic.
        for promise in (None, promise_of(run)):
            check_pair(references.setdefault((mesh, promise), report), report)


def one_copy_of(report: Json) -> str | None:
    """The digest that each copy of the deck ended with, if the run says."""
    if report.get("copies"):
        return str(report["copies"]["digest"])
    is_one = report["run"].get("replicate") == [1, 1] and promise_of(report["run"])
    return str(report["digest"]) if is_one else None


def check_copies(reports: list[Json]) -> str:
    """In a weak study of a periodic deck, they must agree at every point. Returns a note."""
    is_periodic = any(report.get("copies") for report in reports)
    known = [report for report in reports if is_periodic and one_copy_of(report)]
    leaders: dict[str, Json] = {}
    for report in known:
        leader = leaders.setdefault(arithmetic_of(report["run"]), report)
        if one_copy_of(report) != one_copy_of(leader):
            first, other = (
                f"{one_copy_of(each)} at {each['run']['ranks']} x {each['run']['threads']}"
                f" on {listed(hosts_of(each))}"
                for each in (leader, report)
            )
            raise BenchmarkError(f"the deck's copies end with different digests: {first}; {other}")
    if len(known) == len(reports):
        digests = "; or ".join(marked(str(one_copy_of(r)), r["run"]) for r in leaders.values())
        return f"Every copy of the deck, at every point, has the digest {digests}."
    return (
        "A point's answer is checked only against runs of the same mesh. With periodic sides and"
        " an exact build, every copy is checked."
    )
