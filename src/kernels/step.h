// The constants of one time step.
#pragma once

#include "sites/site.h"

// The sides of the mesh, in the indices of the sites.
typedef struct {
  Box bounds;
  int outflow_node[AXES][ENDS], inflow_node[AXES][ENDS]; // at another kind of side, no node's index
} SideNodes;

INLINE SideNodes side_nodes(const Chunk *chunk) {
  SideNodes sides;
  sides.bounds = chunk->bounds;
  for (Axis axis = X; axis < AXES; axis++) {
    for (int end = LOW; end < ENDS; end++) {
      const int node = end == LOW ? chunk->bounds.lo[axis] : chunk->bounds.hi[axis];
      sides.outflow_node[axis][end] = chunk->side[axis][end] == OUTFLOW ? node : INT32_MIN / 2;
      sides.inflow_node[axis][end] = chunk->side[axis][end] == INFLOW ? node : INT32_MIN / 2;
    }
  }
  return sides;
}

typedef struct {
  real dt;
  real gamma_minus_one;
  Divisor h[AXES], twice_h[AXES]; // dx and dy
  Divisor volume, twice_volume;   // of a cell
  Divisor six;
  real diagonal_ratio_squared;                     // to the shorter side, and rounded well up
  real sound_factor;                               // c²/e
  real fall[AXES];                                 // the speed that gravity adds in the step
  real quarter_courant[AXES], twice_courant[AXES]; // of dt/h
  real courant_product;
  real per_h_squared[AXES], twice_h_squared[AXES];
  SideNodes sides;
} StepConstants;

INLINE Divisor constant_divisor(real value) {
  return LITERAL(Divisor){value, 1 / value};
}

// Adding −0 changes no bit, not even a zero's sign.
INLINE real fall_in(double dt, double gravity) {
  return splat(gravity != 0 ? dt * gravity : -0.0);
}

// Kernels that do not use `dt` are given zero.
INLINE StepConstants step_constants(const Patch *patch, double dt) {
  const real dx = splat(patch->spacing[X]), dy = splat(patch->spacing[Y]);
  const real cx = dt / dx, cy = dt / dy;
  return LITERAL(StepConstants){
      splat(dt),
      splat(patch->gamma - 1),
      {constant_divisor(dx), constant_divisor(dy)},
      {constant_divisor(2 * dx), constant_divisor(2 * dy)},
      constant_divisor(dx * dy),
      constant_divisor(2 * (dx * dy)),
      constant_divisor(splat(6)),
      1.001 * (dx * dx + dy * dy) / smaller(dx * dx, dy * dy),
      splat(patch->gamma * (patch->gamma - 1)),
      {fall_in(dt, patch->gravity[X]), fall_in(dt, patch->gravity[Y])},
      {0.25 * cx, 0.25 * cy},
      {2 * cx, 2 * cy},
      cx * cy,
      {1 / (dx * dx), 1 / (dy * dy)},
      {2 * dx * dx, 2 * dy * dy},
      side_nodes(&patch->chunk),
  };
}
