"""The choice of cases loses no value, and leaves `make test` only those that are named."""

import random
from collections import Counter

from support.cases import cases, rotated, rotation


def test_every_value_is_met_in_about_as_many_cases_as_the_longest_axis_has():
    rng = random.Random(1)
    for _ in range(30):
        sizes = [rng.randint(2, 6) for _ in range(rng.randint(2, 3))]
        times, first = rng.randint(1, 2), tuple(map(rng.randrange, sizes))
        rows = rotation(sizes, [first], times)
        assert rows[0] == first
        assert len(set(rows)) == len(rows) <= times * max(sizes) + 1
        for column, size in zip(zip(*rows, strict=True), sizes, strict=True):
            assert min(Counter(column)[k] for k in range(size)) >= times


def test_short_axes_do_not_turn_together():
    assert len({row[1:] for row in rotation([12, 2, 2], [], 1)}) == 4


def test_only_the_named_cases_are_quick():
    quick, *slow = rotated(a=[1, 2], b="xy", quick=[(2, "x")]).args[1]
    assert quick == (2, "x")
    assert [(case.values, case.marks[0].name) for case in slow] == [((1, "y"), "slow")]
    quick, slow = cases("a", quick=[2], slow=[1, 2]).args[1]
    assert (quick, slow.values) == (2, (1,))
