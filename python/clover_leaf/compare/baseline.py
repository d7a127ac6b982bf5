"""What runs are set against: the first file's run, or the middle of a fleet."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from clover_leaf.compare.answers import agree, differences_between
from clover_leaf.compare.runs import FIGURE_OF_MERIT, TOTAL, Quantity, Repeat, Run, Spread


@dataclass(frozen=True)
class Baseline:
    name: str
    run: Run | None  # None for a fleet's
    values: dict[Quantity, Spread]
    seconds: float
    reference: Repeat  # has the right answer
    rivals: list[Repeat]  # as many hosts have each of these other answers
    # For each arithmetic, a report with its right digest; or one of each, if the vote is tied.
    standards: dict[str, list[Repeat]] = field(default_factory=dict)

    @property
    def is_disputed(self) -> bool:
        return bool(self.rivals)

    def standards_for(self, repeat: Repeat) -> list[Repeat]:
        """The reports whose answers it must agree with."""
        # Where many digests tie, any report differs from one of the first two.
        commonest = [self.reference, *self.rivals[:1]]
        if repeat.promise:
            return commonest + self.standards.get(repeat.promise, [])[:2]
        return commonest + [each[0] for each in self.standards.values()]

    def obstacle_to(self, run: Run) -> str | None:
        """Why the run has no ratios, if it has none."""
        if run.first.failure:
            return f"it {run.first.failure}"
        if self.reference.failure:
            return "the first run failed"
        if run.first.problem != self.reference.problem and (
            differences := differences_between(run.first, self.reference)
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
    for each in sorted(repeats, key=lambda each: bool(each.log)):
        holders[each.answer].append(each)
    is_one_host = len({tuple(each.hosts) for each in repeats}) == 1
    votes = [
        len(same) if is_one_host else len({tuple(each.hosts) for each in same})
        for same in holders.values()
    ]
    most = max(votes)
    return [same[0] for same, count in zip(holders.values(), votes, strict=True) if count == most]


def first_answer(repeats: Sequence[Repeat]) -> list[Repeat]:
    """The first report's stands, unless more reports of the same set-up agree on another."""
    return commonest_answers([each for each in repeats if each.set_up == repeats[0].set_up])[:1]


def with_standards(base: Baseline, runs: Sequence[Run]) -> Baseline:
    """Runs of another arithmetic than the reference's must also agree with each other."""
    candidates = defaultdict(list)
    for each in (each for run in runs if not base.obstacle_to(run) for each in run.repeats):
        if each.promise and agree(each, base.reference):
            candidates[each.promise].append(each)
    choose = first_answer if base.run else commonest_answers
    return replace(base, standards={name: choose(each) for name, each in candidates.items()})


def first_run(runs: Sequence[Run]) -> Baseline:
    first = runs[0]
    finished = [each for run in runs for each in run.repeats if not each.failure]
    reference = first.first if first.first.failure else first_answer(finished)[0]
    base = Baseline(first.name, first, first.values, usual_seconds(first), reference, [])
    return with_standards(base, runs)


def middle_of(runs: Sequence[Run]) -> Baseline:
    """Of the runs of the commonest problem."""
    finished = [run for run in runs if not run.first.failure]
    if not finished:
        return Baseline("the median", None, {}, 0, runs[0].first, [])
    problem = Counter(run.first.problem for run in finished).most_common(1)[0][0]
    fleet = [run for run in finished if run.first.problem == problem]
    samples = defaultdict(list)
    for run in fleet:
        for quantity, spread in run.values.items():
            samples[quantity].append(usual_seconds(run) if quantity == TOTAL else spread.median)
    middles = {quantity: statistics.median_low(values) for quantity, values in samples.items()}
    values = {quantity: Spread(middle, middle, middle, 1) for quantity, middle in middles.items()}
    reference, *tied = commonest_answers([each for run in fleet for each in run.repeats])
    rivals = [each for each in tied if not agree(each, reference)]
    base = Baseline("the median", None, values, middles[TOTAL], reference, rivals)
    return with_standards(base, runs)
