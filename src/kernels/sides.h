// What moves a node besides the gas around it: gravity, and the open sides. Each scheme says how
// they act near a side. In both, an outflow side's ghost cells are copies, which push nothing, so
// it would act as a wall. Its normal velocity therefore obeys a one-way wave equation:
//
//   w′ ← w′ − dt/h·c·(w(side) − w(next inwards))
#pragma once

#include "kernels/gas.h"

// Whether the site's nodes all lie between the two sides across the axis.
KERNEL_INLINE bool is_clear_along(const StepConstants *step, const Site *at, Axis axis) {
  const Box bounds = step->sides.bounds;
  return axis == X ? at->i > bounds.lo[X] && at->i + LANES <= bounds.hi[X]
                   : at->j > bounds.lo[Y] && at->j < bounds.hi[Y];
}

KERNEL_INLINE bool is_clear_of_sides(const StepConstants *step, const Site *at) {
  return is_clear_along(step, at, X) && is_clear_along(step, at, Y);
}

KERNEL_INLINE real nodes_from(const Site *at, Axis axis, int node) {
  return axis == X ? splat((int)at->i - node) + lane_numbers() : splat(at->j - node);
}

KERNEL_INLINE mask is_at(const Site *at, Axis axis, int node) {
  return at_most(magnitude(nodes_from(at, axis, node)), splat(0));
}

// A product, since GCC cannot vectorise both() of masks that are the same all along a row.
KERNEL_INLINE mask is_between_sides(const StepConstants *step, const Site *at, Axis axis) {
  const Box bounds = step->sides.bounds;
  return unequal(nodes_from(at, axis, bounds.lo[axis]) * nodes_from(at, axis, bounds.hi[axis]),
                 splat(0));
}

// The new velocity `w` along the axis, with that rule if the node is on an outflow side.
KERNEL_INLINE real let_out(const StepConstants *step, const Site *at, Axis axis, real w) {
  // At either end, the cells on one side of the node are copies of those on the other.
  const real energy = 0.5 * (get_along(at, ENERGY, axis, 0, -1) + get(at, ENERGY, 0, 0));
  const real courant =
      0.5 * step->twice_courant[axis] * root(step->sound_factor * larger(energy, splat(0)));
  const Field velocity = velocity_along(axis);
  const real own = get(at, velocity, 0, 0);
  const int *outflow = step->sides.outflow_node[axis];
  const real if_low = w - courant * (own - get_along(at, velocity, axis, 1, 0));
  const real if_high = w - courant * (own - get_along(at, velocity, axis, -1, 0));
  return choose(is_at(at, axis, outflow[LOW]), if_low,
                choose(is_at(at, axis, outflow[HIGH]), if_high, w));
}

// In the scheme's forcing.h.
KERNEL_INLINE real forced_near_sides(const StepConstants *step, const Site *at, Axis axis, real w);

// Away from the sides there is only gravity:  w′ ← w′ + dt·g
KERNEL_INLINE Velocity forced(const StepConstants *step, const Site *site, Variant variant,
                              Velocity velocity) {
  if (!(variant & FORCED)) return velocity;
  if (variant & INTERIOR_ONLY || (MAY_BRANCH && USUALLY(is_clear_of_sides(step, site))))
    return LITERAL(Velocity){velocity.u + step->fall[X], velocity.v + step->fall[Y]};
  Site again;
  const Site *at = read_afresh(site, &again);
  return LITERAL(Velocity){forced_near_sides(step, at, X, velocity.u),
                           forced_near_sides(step, at, Y, velocity.v)};
}

FOLDABLE bool meets_sides(Variant variant) {
  return variant & FORCED && !(variant & INTERIOR_ONLY);
}
