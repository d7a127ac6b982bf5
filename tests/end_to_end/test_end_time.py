"""exact_end_time lands on the end, whatever the deck's unit of time."""

import pytest
from support.running import run, settings


@pytest.mark.parametrize(
    ("end", "dt", "steps"), [(2e-16, 1.5e-16, 2), (1e-18, 1e-19, 10), (0.4, 0.04, 10)]
)
def test_it_lands_on_the_end_with_no_sliver_of_a_step(end, dt, steps):
    steady = settings(initial_timestep=dt, max_timestep=dt, min_timestep=dt / 2, test_problem=0)
    final = run(*steady, *settings(end_time=end, exact_end_time=1)).report["final"]
    assert (final["time"], final["step"]) == (end, steps)
