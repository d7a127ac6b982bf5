"""What is wrong with a run: its answer, its speed, or one of its hosts."""

import statistics
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from clover_leaf.compare.answers import agree, what_differs
from clover_leaf.compare.baseline import Baseline
from clover_leaf.compare.runs import Repeat, Run
from clover_leaf.reporting.common import listed
from clover_leaf.reporting.reports import EXACT, MISSED_ANSWER
from clover_leaf.reporting.starvation import is_starved

# From the worst down. The last is no fault.
KINDS = WRONG, SLOW, FAILED, UNLIKE, UNREADABLE, MISSING, UNSTEADY = (
    "wrong",
    "slow",
    "failed",
    "not comparable",
    "unreadable",
    "missing",
    "unsteady",
)
# In percent. A repeat that takes over twice as long has stalled, which is not noise.
MOST_NOISE = 100
ONE_RUN = "; one run cannot tell that from noise"
BLAMES = {"same work": "at the same work", "short of CPU": "and was short of CPU time"}


@dataclass(frozen=True)
class Finding:
    kind: str
    text: str
    hosts: list[str]
    date: str
    reports: list[str]
    exit_code: int  # under --fail-slower


def finding(
    kind: str, text: str, repeats: Sequence[Repeat], hosts: Sequence[str] = (), code: int = 1
) -> Finding:
    date, paths = max(each.date for each in repeats), [each.path for each in repeats]
    hosts = hosts or repeats[0].hosts
    return Finding(
        kind, text, list(filter(None, hosts)), date, paths, 0 if kind == UNSTEADY else code
    )


def percent_over(seconds: float, usual: float) -> float:
    """Rounded, so that a run exactly on the limit does not fail by its last bit."""
    return round(100 * (seconds / usual - 1), 9) if usual > 0 else 0


def wrong_repeats(run: Run, base: Baseline) -> dict[Repeat, Repeat]:
    """Each, and a report that it should have agreed with."""
    if run.first.failure:
        return {}
    return {
        each: right
        for each in run.repeats
        for right in ([run.first] if base.obstacle_to(run) else base.standards_for(each))
        if not agree(each, right)
    }


def answer_of(run: Run, base: Baseline) -> str:
    if run.first.failure:
        return "failed"
    if not all(agree(each, run.first) for each in run.repeats):
        return f"{'summaries' if run.first.log else 'digests'} differ between repeats"
    if base.obstacle_to(run):
        return "not comparable"
    logs = [each.log for each in (run.first, base.reference) if each.log]
    if wrong_repeats(run, base):
        return "summaries differ" if logs else "digests differ"
    if logs:
        agreement = f"summary agrees, to {min(log.digits for log in logs)} digits"
        return "reference" if run is base.run else agreement
    if run.digests == [base.reference.digest]:
        return "reference" if run is base.run else "digests agree"
    if run.first.promise == EXACT:
        return "kinetic energy agrees"
    return "not exact; kinetic energy agrees"


def wrong_answers(run: Run, base: Baseline) -> Iterator[Finding]:
    if not (wrong := wrong_repeats(run, base)):
        return
    what, (expected, *found) = what_differs(next(iter(wrong.values())), list(wrong))
    text = f"{run.title} has another answer to the same problem: {what} "
    text += listed(sorted(set(found)))
    if len(wrong) < len(run.repeats):
        text += f" in {len(wrong)} of {len(run.repeats)} runs"
    if base.is_disputed or len(base.standards.get(run.first.promise or "", [])) > 1:
        text += "; no answer is the commonest, so the right one is not known"
    else:
        text += f", not {expected}"
    yield finding(WRONG, text, list(wrong))


def obstacles(run: Run, base: Baseline) -> Iterator[Finding]:
    report = run.first.report
    if report["exit_code"] == MISSED_ANSWER:
        odd = (report.get("copies") or {}).get("odd", [])
        hosts = sorted({host for copy in odd for host in copy["hosts"]})
        text = f"{run.title} missed its expected answer: {report.get('error')}"
        yield finding(WRONG, text, run.repeats, hosts, code=2 if base.run else 1)
    elif obstacle := base.obstacle_to(run):
        text = f"{run.title} cannot be judged: {obstacle}"
        yield finding(FAILED if run.first.failure else UNLIKE, text, run.repeats, code=2)


def how_often(lags: Collection[float], count: int) -> tuple[str, str]:
    """The kind of finding, and how sure it is. `lags` are those of the repeats over the limit."""
    slow = len(lags)
    if count == 1:
        return SLOW, ONE_RUN
    if slow == count:
        return SLOW, f", in all {count} runs"
    if 2 * slow >= count:
        return SLOW, f" in {slow} of {count} runs, which may be noise"
    if max(lags) > MOST_NOISE:
        return SLOW, f" in {slow} of {count} runs, which is too much for noise"
    return UNSTEADY, f" in {slow} of {count} runs, which is taken for noise"


def starvation_of(slow: Collection[Repeat]) -> str:
    return "; other work starved it of CPU time" * any(is_starved(each.report) for each in slow)


def slowness(run: Run, base: Baseline, limit: float) -> Iterator[Finding]:
    lags = {each: percent_over(each.seconds, base.seconds) for each in run.repeats}
    if slow := {each: lag for each, lag in lags.items() if lag > limit}:
        kind, sureness = how_often(slow.values(), len(lags))
        text = f"{run.title} is {statistics.median(slow.values()):.1f} % slower than {base.name}"
        yield finding(kind, text + sureness + starvation_of(slow), list(slow))


def slowness_within(run: Run, limit: float) -> Iterator[Finding]:
    """The first run's later reports may be a slowdown, unless a label says they are repeats."""
    are_repeats = run.facts.get("Label") and len(run.repeats) > 2
    for each in run.repeats[1:]:
        if (lag := percent_over(each.seconds, run.first.seconds)) > limit:
            place = " on ".join(filter(None, [each.path, each.facts["Host"]]))
            text = f"{place} is {lag:.1f} % slower than {run.first.path}, of the same set-up"
            is_noise = are_repeats and lag <= MOST_NOISE
            text += ", which is taken for noise" if is_noise else ONE_RUN
            yield finding(UNSTEADY if is_noise else SLOW, text + starvation_of([each]), [each])


def slow_hosts_within(run: Run, limit: float) -> Iterator[Finding]:
    """Those that a run on several hosts blames itself."""
    blamed: dict[str, dict[Repeat, tuple[float, str]]] = defaultdict(dict)
    for each in run.repeats:
        ranks = [rank for rank in each.report["by_rank"] if rank["cells"]]
        usual = statistics.median_low(rank["compute_seconds"] for rank in ranks)
        for rank in sorted(ranks, key=lambda rank: rank["compute_seconds"]):
            lag, why = percent_over(rank["compute_seconds"], usual), str(rank.get("blame"))
            if why in BLAMES and lag > limit:
                text = f"rank {rank['rank']} took {lag:.1f} % longer than the median, {BLAMES[why]}"
                blamed[rank["host"]][each] = lag, text
    for host, charges in blamed.items():
        kind, sureness = how_often([lag for lag, _ in charges.values()], len(run.repeats))
        text = f"{host} held up a run on {len(run.first.hosts)} hosts: {max(charges.values())[1]}"
        yield finding(kind, text + sureness, list(charges), [host])


def findings_on(run: Run, base: Baseline, limit: float) -> list[Finding]:
    found = [*wrong_answers(run, base), *obstacles(run, base)]
    if not base.obstacle_to(run):
        found += slowness_within(run, limit) if run is base.run else slowness(run, base, limit)
        if len(run.first.hosts) > 1:
            found += slow_hosts_within(run, limit)
    return found
