// How the physics sees memory. A `Site` is a place (i, j) on the mesh, with the fields around it:
// get() reads a field at an offset from there, as a stencil does, and put() writes a field there.
//
// The Site here is the plain one, over whole arrays. The tuned CPU and GPU back ends each include
// their own first, so the same formulas serve a pipeline's rows and a GPU's tiles.
#pragma once

#include "lanes/lanes.h"
#include "mesh/patch.h"

#ifndef HAS_SITE

typedef struct {
  double *of[FIELD_COUNT];
  ptrdiff_t pitch;
} Fields;

INLINE Fields fields_of(const Patch *patch) {
  Fields fields;
  __builtin_memcpy(fields.of, patch->field, sizeof fields.of);
  fields.pitch = patch->chunk.pitch;
  return fields;
}

typedef struct {
  const Fields *fields;
  ptrdiff_t i;
  int j;
} Site;

#define SITE(fields, i, j) (&(const Site){&(fields), i, j})

INLINE real get(const Site *at, Field field, int di, int dj) {
  const double *row = at->fields->of[field] + (at->j + dj) * at->fields->pitch;
  return row[at->i + di];
}

INLINE int64_t get_bits(const Site *at, Field field, int di, int dj) {
  const double *row = at->fields->of[field] + (at->j + dj) * at->fields->pitch;
  int64_t bits;
  __builtin_memcpy(&bits, &row[at->i + di], sizeof bits);
  return bits;
}

INLINE void put(const Site *at, Field field, real value) {
  double *row = at->fields->of[field] + at->j * at->fields->pitch;
  row[at->i] = (double)value;
}

INLINE mask active_lanes(const Site *at) {
  (void)at;
  return true;
}

INLINE Site read_afresh(const Site *at) {
  return *at;
}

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
  const Sides sides = {a00 + a01, a10 + a11, a00 + a10, a01 + a11};
  return sides;
}
