// A vector's view of the fields, as kernels/site.h describes it. Each field may be whole, or a few
// rows of the fused step.
#pragma once

#include "lanes/lanes.h"
#include "mesh/patch.h"

// Value (i, j) is at base[row_offset[j - first_row] + i]. Rows need not be evenly spaced.
typedef struct {
  double *base;
  const ptrdiff_t *row_offset;
} View;

typedef struct {
  View in[FIELD_COUNT], out[FIELD_COUNT];
  int first_row;
} Views;

// Covers `lanes` places from `i` on. A whole vector is read even so.
typedef struct {
  const Views *views;
  ptrdiff_t i;
  int j, lanes;
} Site;

INLINE real get(const Site *at, Field field, int di, int dj) {
  const View *view = &at->views->in[field];
  const double *row = view->base + view->row_offset[at->j - at->views->first_row + dj];
  return load(row + at->i + di);
}

INLINE void put(const Site *at, Field field, real value) {
  const View *view = &at->views->out[field];
  double *to = view->base + view->row_offset[at->j - at->views->first_row] + at->i;
  if (at->lanes == LANES)
    store(to, value);
  else
    store_first(to, value, at->lanes);
}

INLINE mask active_lanes(const Site *at) {
  return first_lanes(at->lanes);
}

// The same site, but the compiler cannot tell. A rare path that reads through it has no values kept
// in registers for it, which the usual path would pay for.
INLINE Site read_afresh(const Site *at) {
  Site copy = *at;
  __asm__("" : "+r"(copy.i));
  return copy;
}
