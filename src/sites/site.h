// How the physics sees memory. A `Site` is a place (i, j) on the mesh, with the fields around it:
// get() reads a field at an offset from there, as a stencil does, and put() writes a field there.
//
// Each back end has a Site of its own, so the same formulas serve whole arrays, the fused step's
// rows and a GPU's registers.
#pragma once

#include "base/portable.h"

#if defined(IS_CUDA_OR_HIP)
#include "sites/gpu.h"
#elif defined(CLOVER_VECTORS)
#include "sites/vector.h"
#elif !defined(CLOVER_SYMBOLS)
#include "sites/plain.h"
#endif

// With the offset along `axis` first, and the offset across it second.
KERNEL_INLINE real get_along(const Site *at, Field field, Axis axis, int along, int across_it) {
  return axis == X ? get(at, field, along, across_it) : get(at, field, across_it, along);
}

typedef struct {
  real u, v;
} Velocity;

KERNEL_INLINE void put_new_velocity(const Site *at, Velocity velocity) {
  put(at, NEW_XVEL, velocity.u);
  put(at, NEW_YVEL, velocity.v);
}

// A value for each side of the cell.
typedef struct {
  real left, right, bottom, top;
} Sides;

// A node field's sums over the two ends of each side.
KERNEL_INLINE Sides side_sums(const Site *at, Field field) {
  const real a00 = get(at, field, 0, 0), a10 = get(at, field, 1, 0);
  const real a01 = get(at, field, 0, 1), a11 = get(at, field, 1, 1);
  return LITERAL(Sides){a00 + a01, a10 + a11, a00 + a10, a01 + a11};
}

// A cell field, around a node.
typedef struct {
  real ne, nw, se, sw;
} Around;

KERNEL_INLINE Around around(const Site *at, Field field) {
  return LITERAL(Around){get(at, field, 0, 0), get(at, field, -1, 0), get(at, field, 0, -1),
                         get(at, field, -1, -1)};
}

KERNEL_INLINE real sum_around(Around a) {
  return (a.ne + a.nw) + (a.se + a.sw);
}

// A cell field's rise, towards higher x or y, across each of the four lines that leave a node.
KERNEL_INLINE Sides rises_around(const Site *at, Field field) {
  const Around a = around(at, field);
  return LITERAL(Sides){a.nw - a.sw, a.ne - a.se, a.se - a.sw, a.ne - a.nw};
}

// A node field, over the two ends of a face that is normal to the axis.
typedef struct {
  real sum, rise;
} Ends;

KERNEL_INLINE Ends ends_of(const Site *at, Field field, Axis axis) {
  const real low = get(at, field, 0, 0), high = get_along(at, field, axis, 0, 1);
  return LITERAL(Ends){low + high, high - low};
}

// A node field's change along each of the cell's diagonals, from left to right.
KERNEL_INLINE real rising(const Site *at, Field field) {
  return get(at, field, 1, 1) - get(at, field, 0, 0);
}
KERNEL_INLINE real falling(const Site *at, Field field) {
  return get(at, field, 1, 0) - get(at, field, 0, 1);
}

// Twice the change in each velocity over the cell, along its own axis.
KERNEL_INLINE Velocity stretch_at(const Site *at) {
  const Sides u = side_sums(at, XVEL), v = side_sums(at, YVEL);
  return LITERAL(Velocity){u.right - u.left, v.top - v.bottom};
}
