"""What runs are set against: the first file's run, or the middle of a fleet."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from clover_leaf.compare.runs import FIGURE_OF_MERIT, TOTAL, Quantity, Repeat, Run, Spread
from clover_leaf.reporting.reports import answers_agree, problem_differences


@dataclass(frozen=True)
class Baseline:
    name: str
    run: Run | None  # None for a fleet's
    values: dict[Quantity, Spread]
    seconds: float
    reference: Repeat  # has the right answer
    is_disputed: bool  # as many hosts have another answer

    def obstacle_to(self, run: Run) -> str | None:
        """Why the run has no ratios, if it has none."""
        if run.first.failure:
            return f"it {run.first.failure}"
        if self.reference.failure:
            return "the first run failed"
        if run.first.problem != self.reference.problem and (
            differences := problem_differences(run.first.report, self.reference.report)
        ):
            return f"it is a different problem, by {', '.join(differences)}"
        return None

    def ratios_of(self, run: Run) -> dict[Quantity, Spread]:
        if run is self.run or self.obstacle_to(run):
            return {}
        warm_ups = {each.facts["Warm-up steps"] for each in (run.first, self.reference)}
        return {
            quantity: spread.over(self.values[quantity])
            for quantity, spread in run.values.items()
            if quantity in self.values
            and self.values[quantity].least > 0
            and (quantity.name != FIGURE_OF_MERIT or len(warm_ups) == 1)
        }


def usual_seconds(run: Run) -> float:
    """Of two in the middle it is the faster, so that one slow report cannot excuse another."""
    return statistics.median_low(repeat.seconds for repeat in run.repeats)


def commonest_answers(repeats: Sequence[Repeat]) -> list[Repeat]:
    """A report of each digest that the most hosts have; or on one host, the most reports."""
    holders = defaultdict(list)
    for each in repeats:
        holders[each.digest].append(each)
    is_one_host = len({tuple(each.hosts) for each in repeats}) == 1
    votes = [
        len(same) if is_one_host else len({tuple(each.hosts) for each in same})
        for same in holders.values()
    ]
    most = max(votes)
    return [same[0] for same, count in zip(holders.values(), votes, strict=True) if count == most]


def first_run(runs: Sequence[Run]) -> Baseline:
    """Its answer stands, unless more reports of the same set-up agree on another."""
    first = runs[0]
    alike = [run for run in runs if run.first.set_up == first.first.set_up]
    peers = [each for run in alike for each in run.repeats if not each.failure]
    reference = first.first if first.first.failure else commonest_answers(peers)[0]
    return Baseline(first.name, first, first.values, usual_seconds(first), reference, False)


def middle_of(runs: Sequence[Run]) -> Baseline:
    """Of the runs of the commonest problem."""
    finished = [run for run in runs if not run.first.failure]
    if not finished:
        return Baseline("the median", None, {}, 0, runs[0].first, False)
    problem = Counter(run.first.problem for run in finished).most_common(1)[0][0]
    fleet = [run for run in finished if run.first.problem == problem]
    samples = defaultdict(list)
    for run in fleet:
        for quantity, spread in run.values.items():
            samples[quantity].append(usual_seconds(run) if quantity == TOTAL else spread.median)
    middles = {quantity: statistics.median_low(values) for quantity, values in samples.items()}
    values = {quantity: Spread(middle, middle, middle, 1) for quantity, middle in middles.items()}
    reference, *rivals = commonest_answers([each for run in fleet for each in run.repeats])
    is_disputed = not all(answers_agree(each.report, reference.report) for each in rivals)
    return Baseline("the median", None, values, middles[TOTAL], reference, is_disputed)
