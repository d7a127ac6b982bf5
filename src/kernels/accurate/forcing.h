// Gravity and open sides, near a side. Gravity pulls all but a side's normal velocity, for the gas
// beyond an open side bears its own weight.
#pragma once

#include "kernels/sides.h"

KERNEL_INLINE Gas gas_along(const Site *at, Axis axis, int along, int across_it) {
  return axis == X ? gas_at(at, along, across_it) : gas_at(at, across_it, along);
}

// The normal velocity `w` of a node on an inflow side, once the gas outside has pushed back through
// a wave. So waves leave by such a side too. `outwards` is −1 at the low end, and 1 at the high.
KERNEL_INLINE real fed_velocity(const StepConstants *step, const Site *at, Axis axis, int outwards,
                                real w) {
  const int ring = outwards < 0 ? -1 : 0;
  const Gas one = gas_along(at, axis, ring, -1), other = gas_along(at, axis, ring, 0);
  const real density = 0.5 * (one.density + other.density);
  const real pressure = 0.5 * (pressure_of(step, one) + pressure_of(step, other));
  const real stress = 0.5 * (get_along(at, STRESS, axis, 0, -1) + get(at, STRESS, 0, 0));
  const real outside = get_along(at, velocity_along(axis), axis, outwards, 0);
  const real closing = larger(outwards * (get(at, velocity_along(axis), 0, 0) - outside), splat(0));
  const real gamma = step->gamma_minus_one + 1;
  const real impedance = root(gamma * pressure * density) + 0.5 * (gamma + 1) * density * closing;
  const real response = 2 * step->twice_courant[axis] / sum_around(around(at, DENSITY));
  return outside +
         (w - outside + outwards * response * (stress - pressure)) / (1 + response * impedance);
}

KERNEL_INLINE real forced_near_sides(const StepConstants *step, const Site *at, Axis axis, real w) {
  w = let_out(step, at, axis, choose(is_between_sides(step, at, axis), w + step->fall[axis], w));
  const int *inflow = step->sides.inflow_node[axis];
  const mask is_low = is_at(at, axis, inflow[LOW]), is_high = is_at(at, axis, inflow[HIGH]);
  if (may_rarely_need(is_low)) w = choose(is_low, fed_velocity(step, at, axis, -1, w), w);
  if (may_rarely_need(is_high)) w = choose(is_high, fed_velocity(step, at, axis, 1, w), w);
  return w;
}
