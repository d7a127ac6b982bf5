// A vector's view of the fields, as sites/site.h describes it. Each field may be whole, or a few
// rows of the fused step.
#pragma once

#include "lanes/lanes.h"
#include "mesh/patch.h"

// Under the sanitizers no part of a Site is a constant, and inlined copies take minutes to compile.
#ifdef CLOVER_SANITIZE
#define SITE_INLINE static __attribute__((noinline, unused))
#else
#define SITE_INLINE INLINE
#endif

// Value (i, j) is at base[row_offset[j - first_row] + i]. Rows need not be evenly spaced.
typedef struct {
  double *base;
  const ptrdiff_t *row_offset;
} View;

typedef struct {
  View in[FIELD_COUNT], out[FIELD_COUNT];
  View upcoming[STATE_FIELD_COUNT]; // rows of the state that the fused step will soon start on
  int first_row;
} Views;

// The fields that a marching loop hands from one formula to the next in registers. Its places are
// vectors along x, or rows along y. See fused/marching.h.
typedef struct {
  Axis axis;
  FieldSet ahead, behind; // those that are made ahead of their readers, and that are read behind
  FieldSet stored;        // those that later loops read too
} Carried;

enum { MOST_CARRIED = 5 };
enum { BEHIND, HERE, AHEAD, FAR_AHEAD, PLACES };

typedef struct {
  real value[MOST_CARRIED][PLACES];
} Window;

// Covers `lanes` places from `i` on. A whole vector is read even so.
typedef struct {
  const Views *views;
  ptrdiff_t i;
  int j, lanes;
  // For a marching loop. All but the window's values are known to the compiler.
  Carried carried;
  Window *window;
  int place;   // in the window
  int lead_in; // the places that the loop has to go before its first result
} Site;

INLINE bool is_carried(const Site *at, Field field) {
  return ((at->carried.ahead | at->carried.behind) & SET_OF(field)) != 0;
}

INLINE real *carried_value(const Site *at, Field field) {
  const FieldSet earlier = (at->carried.ahead | at->carried.behind) & (SET_OF(field) - 1);
  return &at->window->value[count_fields(earlier)][at->place];
}

SITE_INLINE real get(const Site *at, Field field, int di, int dj) {
  if (is_carried(at, field)) {
    const real *value = carried_value(at, field);
    if (di == 0) return value[dj];
    return di > 0 ? from_second_lane(value[0], value[1]) : from_last_lane(value[-1], value[0]);
  }
  const View *view = &at->views->in[field];
  const double *row = view->base + view->row_offset[at->j - at->views->first_row + dj];
  return load(row + at->i + di);
}

SITE_INLINE void put(const Site *at, Field field, real value) {
  if (is_carried(at, field)) {
    *carried_value(at, field) = value;
    if (!(at->carried.stored & SET_OF(field))) return;
  }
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

INLINE bool holds_at(const Site *at, mask condition) {
  const mask unused = at_most(splat(at->lanes), lane_numbers());
  return every_lane(at->lanes == LANES ? condition : either(condition, unused));
}

// The same site, but the compiler cannot tell. A rare path that reads through it has no values kept
// in registers for it, which the usual path would pay for.
INLINE const Site *read_afresh(const Site *at, Site *copy) {
  *copy = *at;
  __asm__("" : "+r"(copy->i));
  return copy;
}
