// Gravity and open sides, near a side. Gravity pulls every node but for the normal velocity on a
// wall or an outflow side, beyond which the gas bears its own weight.
#pragma once

#include "kernels/accurate/inflow.h"

// The pressure has a crease at the side that gravity points at, which makes the turning of the mesh
// act as a negative viscosity along that side. This cancels it, for the velocity along `axis`:
//
//   w′ ← w′ + min(dt²/4·|g|·(the cell's size across the side)/h², 1/4)·(w₊ + w₋ − 2·w)
KERNEL_INLINE real smoothed_along_floor(const StepConstants *step, const Site *at, Axis axis,
                                        real w) {
  const Axis down = across(axis);
  const mask is_floor = is_at(at, down, step->sides.floor_node[down]);
  const Field velocity = velocity_along(axis);
  const real bend = (get_along(at, velocity, axis, 1, 0) + get_along(at, velocity, axis, -1, 0)) -
                    2 * get(at, velocity, 0, 0);
  return choose(is_floor, w + step->crease[down] * bend, w);
}

KERNEL_INLINE real forced_near_sides(const StepConstants *step, const Site *at, Axis axis, real w) {
  w = smoothed_along_floor(step, at, axis, w);
  const real fallen = w + step->fall[axis];
  w = let_out(step, at, axis, choose(is_between_sides(step, at, axis), fallen, w));
  const int *inflow = step->sides.inflow_node[axis];
  const mask is_low = is_at(at, axis, inflow[LOW]), is_high = is_at(at, axis, inflow[HIGH]);
  if (may_rarely_need(is_low)) w = choose(is_low, fed_velocity(step, at, axis, LOW, fallen), w);
  if (may_rarely_need(is_high)) w = choose(is_high, fed_velocity(step, at, axis, HIGH, fallen), w);
  return w;
}
