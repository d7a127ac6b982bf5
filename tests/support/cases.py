"""Chooses a test's cases. `make test` runs every case that is not marked `slow`."""

from collections import Counter
from itertools import combinations_with_replacement, product

import pytest


def cases(names, *, quick, slow):
    """Like `parametrize`, with the cases of `make test` apart from the rest.

    @cases("ranks", quick=[4], slow=[1, 2, 3])
    """
    is_single = isinstance(names, str)
    slow = [[case] if is_single else case for case in slow if case not in quick]
    rest = [pytest.param(*case, marks=pytest.mark.slow) for case in slow]
    return pytest.mark.parametrize(names, [*quick, *rest])


def rotated(*, quick, times=1, **axes):
    """Meets every value of each axis at least `times`, without multiplying the axes.

    `quick` gives the cases of `make test` in full, in the order of the axes. Choose telling ones.

    @rotated(name=SMALL, ranks=[2, 3, 4], schedule=SCHEDULES, quick=[("impact", 4, "fused")])
    """
    values = [list(axis) for axis in axes.values()]
    taken = [tuple(map(list.index, values, case)) for case in quick]
    rows = rotation([len(axis) for axis in values], taken, times)
    slow = [tuple(axis[k] for axis, k in zip(values, row, strict=True)) for row in rows]
    return cases(tuple(axes), quick=quick, slow=slow)


def rotation(sizes, taken, times):
    """Adds rows of indices. Each takes values that are still due, in new company."""
    rows = list(taken)
    met = Counter(pair for row in rows for pair in pairs(row))

    def uses(axis, k):
        return met[(axis, k), (axis, k)]

    def staleness(row):
        due = sum(uses(axis, k) < times for axis, k in enumerate(row))
        return -due, sum(met[pair] ** 2 for pair in pairs(row))

    others = [row for row in product(*map(range, sizes)) if row not in rows]
    while others and staleness(freshest := min(others, key=staleness))[0]:
        others.remove(freshest)
        rows.append(freshest)
        met.update(pairs(freshest))
    return rows


def pairs(row):
    return combinations_with_replacement(enumerate(row), 2)
