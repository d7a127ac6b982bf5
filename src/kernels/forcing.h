// What moves a node besides the gas around it. Gravity pulls all but a wall's normal velocity:
//
//   w′ ← w′ + dt·g
//
// An outflow side's ghost cells are copies, which push nothing, so it would act as a wall. Its
// normal velocity therefore obeys a one-way wave equation, from the next node inwards:
//
//   w′ ← w′ − dt/h·c·(w(side) − w(inner))
#pragma once

#include "kernels/step.h"

KERNEL_INLINE bool is_clear_of_sides(const StepConstants *step, const Site *at) {
  const Box bounds = step->sides.bounds;
  return at->i > bounds.lo[X] && at->i + LANES <= bounds.hi[X] && at->j > bounds.lo[Y] &&
         at->j < bounds.hi[Y];
}

KERNEL_INLINE mask is_off_node(const Site *at, Axis axis, double node) {
  return unequal(axis == X ? splat((int)at->i) + lane_numbers() : splat(at->j), splat(node));
}

KERNEL_INLINE real forced_near_sides(const StepConstants *step, const Site *at, Axis axis, real w) {
  const double *wall = step->sides.wall_node[axis], *outflow = step->sides.outflow_node[axis];
  const mask falls = both(is_off_node(at, axis, wall[LOW]), is_off_node(at, axis, wall[HIGH]));
  w = choose(falls, w + step->fall[axis], w);

  // At either end, the cells on one side of the node are copies of those on the other.
  const real energy = 0.5 * (get_along(at, ENERGY, axis, 0, -1) + get(at, ENERGY, 0, 0));
  const real courant =
      step->dt / step->h[axis].value * root(step->sound_factor * larger(energy, splat(0)));
  const Field velocity = axis == X ? XVEL : YVEL;
  const mask is_off_low = is_off_node(at, axis, outflow[LOW]);
  const real inner =
      choose(is_off_low, get_along(at, velocity, axis, -1, 0), get_along(at, velocity, axis, 1, 0));
  return choose(both(is_off_low, is_off_node(at, axis, outflow[HIGH])), w,
                w - courant * (get(at, velocity, 0, 0) - inner));
}

KERNEL_INLINE Velocity forced(const StepConstants *step, const Site *at, Velocity velocity) {
  // A loop that the compiler is to vectorise cannot branch.
  if ((LANES > 1 || IS_GPU) && USUALLY(is_clear_of_sides(step, at))) {
    const Velocity fallen = {velocity.u + step->fall[X], velocity.v + step->fall[Y]};
    return fallen;
  }
  const Velocity near_sides = {forced_near_sides(step, at, X, velocity.u),
                               forced_near_sides(step, at, Y, velocity.v)};
  return near_sides;
}
