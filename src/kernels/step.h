// The constants of one time step.
#pragma once

#include "mesh/boundary.h"
#include "sites/site.h"

// No node has this index.
enum { NO_NODE = INT32_MIN / 2 };

// The sides of the mesh, in the indices of the sites.
typedef struct {
  Box bounds;
  int outflow_node[AXES][ENDS], inflow_node[AXES][ENDS]; // NO_NODE at another kind of side
  int floor_node[AXES];                                  // of the side that gravity points at
  const double *velocity_beyond[AXES][ENDS]; // the ring's normal one, if there is an inflow side
} SideNodes;

INLINE SideNodes side_nodes(const Chunk *chunk, const double gravity[AXES]) {
  SideNodes sides;
  sides.bounds = chunk->bounds;
  for (Axis axis = X; axis < AXES; axis++) {
    const int node[ENDS] = {chunk->bounds.lo[axis], chunk->bounds.hi[axis]};
    const double *ring = chunk->ring[axis];
    sides.floor_node[axis] = gravity[axis] == 0 ? NO_NODE : node[gravity[axis] < 0 ? LOW : HIGH];
    for (int end = LOW; end < ENDS; end++) {
      sides.outflow_node[axis][end] = chunk->side[axis][end] == OUTFLOW ? node[end] : NO_NODE;
      sides.inflow_node[axis][end] = chunk->side[axis][end] == INFLOW ? node[end] : NO_NODE;
      sides.velocity_beyond[axis][end] =
          ring ? ring + ring_line(chunk, velocity_along(axis), axis, end) : NULL;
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
  real shorter_side;
  real crease[AXES];   // the smoothing along the side that gravity points at
  real axis_row;       // the index of the mesh's lowest nodes
  real twice_top_wall; // its height in cells; if the top is open, a height beyond all reach
  SideNodes sides;
  bool is_axisymmetric;
} StepConstants;

INLINE Divisor constant_divisor(real value) {
  return LITERAL(Divisor){value, 1 / value};
}

// Adding −0 changes no bit, not even a zero's sign.
INLINE real fall_in(double dt, double gravity) {
  return splat(gravity != 0 ? dt * gravity : -0.0);
}

// See accurate/forcing.h.
INLINE real crease_of(const Patch *patch, double dt, Axis down) {
  const double along = patch->spacing[across(down)];
  const double drop = 0.25 * dt * dt * fabs(patch->gravity[down]);
  return splat(fmin(drop * patch->spacing[down] / (along * along), 0.25));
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
      smaller(dx, dy),
      {crease_of(patch, dt, X), crease_of(patch, dt, Y)},
      splat(patch->chunk.bounds.lo[Y]),
      splat(patch->chunk.side[Y][HIGH] == REFLECT ? 2.0 * box_length(patch->chunk.bounds, Y)
                                                  : 1e100),
      side_nodes(&patch->chunk, patch->gravity),
      patch->is_axisymmetric,
  };
}
