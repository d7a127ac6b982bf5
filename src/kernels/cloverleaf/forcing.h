// What moves a node besides the gas around it. Gravity pulls all but a side's normal velocity,
// for the gas beyond an open side bears its own weight:
//
//   w′ ← w′ + dt·g
//
// An outflow side's ghost cells are copies, which push nothing, so it would act as a wall. Its
// normal velocity therefore obeys a one-way wave equation, from the next node inwards:
//
//   w′ ← w′ − dt/h·c·(w(side) − w(inner))
#pragma once

#include "kernels/accurate.h"

KERNEL_INLINE bool is_clear_of_sides(const StepConstants *step, const Site *at) {
  const Box bounds = step->sides.bounds;
  return at->i > bounds.lo[X] && at->i + LANES <= bounds.hi[X] && at->j > bounds.lo[Y] &&
         at->j < bounds.hi[Y];
}

KERNEL_INLINE real nodes_from(const Site *at, Axis axis, int node) {
  return axis == X ? splat((int)at->i - node) + lane_numbers() : splat(at->j - node);
}

KERNEL_INLINE mask is_at(const Site *at, Axis axis, int node) {
  return at_most(magnitude(nodes_from(at, axis, node)), splat(0));
}

KERNEL_INLINE real forced_near_sides(const StepConstants *step, const Site *at, Axis axis, real w) {
  const Box bounds = step->sides.bounds;
  // A product, since GCC cannot vectorise both() of masks that are the same all along a row.
  const real from_sides =
      nodes_from(at, axis, bounds.lo[axis]) * nodes_from(at, axis, bounds.hi[axis]);
  w = choose(unequal(from_sides, splat(0)), w + step->fall[axis], w);

  // At either end, the cells on one side of the node are copies of those on the other.
  const real energy = 0.5 * (get_along(at, ENERGY, axis, 0, -1) + get(at, ENERGY, 0, 0));
  const real courant =
      0.5 * step->twice_courant[axis] * root(step->sound_factor * larger(energy, splat(0)));
  const Field velocity = velocity_along(axis);
  const real own = get(at, velocity, 0, 0);
  const int *outflow = step->sides.outflow_node[axis];
  const real if_low = w - courant * (own - get_along(at, velocity, axis, 1, 0));
  const real if_high = w - courant * (own - get_along(at, velocity, axis, -1, 0));
  w = choose(is_at(at, axis, outflow[LOW]), if_low,
             choose(is_at(at, axis, outflow[HIGH]), if_high, w));
  if (!IS_ACCURATE) return w;

  const int *inflow = step->sides.inflow_node[axis];
  const mask is_low = is_at(at, axis, inflow[LOW]), is_high = is_at(at, axis, inflow[HIGH]);
  if (may_rarely_need(is_low)) w = choose(is_low, fed_velocity(step, at, axis, -1, w), w);
  if (may_rarely_need(is_high)) w = choose(is_high, fed_velocity(step, at, axis, 1, w), w);
  return w;
}

KERNEL_INLINE Velocity forced(const StepConstants *step, const Site *site, Variant variant,
                              Velocity velocity) {
  if (variant & INTERIOR_ONLY || (MAY_BRANCH && USUALLY(is_clear_of_sides(step, site))))
    return LITERAL(Velocity){velocity.u + step->fall[X], velocity.v + step->fall[Y]};
  Site again;
  const Site *at = read_afresh(site, &again);
  return LITERAL(Velocity){forced_near_sides(step, at, X, velocity.u),
                           forced_near_sides(step, at, Y, velocity.v)};
}
