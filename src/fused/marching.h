// A marching loop runs several formulas at once, each a little behind the one whose results it
// needs. Those results stay in a window of registers, which moves on a place at a time. The
// formulas are those of src/kernels: get() and put() send a carried field to the window.
//
//                  BEHIND  HERE   AHEAD  FAR_AHEAD
//   advec_cell, x          update        flux         a place is a vector
//   advec_cell, y          update flux                a place is a row
//
// Along y the loop still runs along rows, and each column's window waits in memory for the next.
#pragma once

#include "host/row_loop.h"

// How far the first formula leads. Along x, one vector would have its reader wait for its
// divisions.
INLINE int lead_along(Axis axis) {
  return (axis == X ? FAR_AHEAD : AHEAD) - HERE;
}

// The rows of memory in which a march's windows wait.
INLINE int saved_rows(Carried carried) {
  if (carried.axis == X) return 0;
  return count_fields(carried.ahead) + count_fields(carried.behind);
}

INLINE Site site_ahead(const Site *at, int lead) {
  Site site = *at;
  site.place += lead;
  site.lead_in -= lead;
  if (at->carried.axis == X)
    site.i += (ptrdiff_t)lead * LANES;
  else
    site.j += lead;
  return site;
}

INLINE Site leading_site(const Site *at) {
  return site_ahead(at, lead_along(at->carried.axis));
}

// Whether the loop has come to where a formula starts, which is `first` places from its box's
// start.
INLINE bool has_reached(const Site *at, int first) {
  return -at->lead_in >= first;
}

SITE_INLINE void move_window(Window *window) {
#pragma GCC unroll 8
  for (int k = 0; k < MOST_CARRIED; k++) {
    real *value = window->value[k];
    value[BEHIND] = value[HERE], value[HERE] = value[AHEAD], value[AHEAD] = value[FAR_AHEAD];
  }
}

INLINE double *copy_value(real *value, double *saved, bool is_saving) {
  if (is_saving)
    store(saved, *value);
  else
    *value = load(saved);
  return saved + LANES;
}

SITE_INLINE void copy_window(const Site *at, double *saved, bool is_saving) {
  FieldSet rest = at->carried.ahead | at->carried.behind;
#pragma GCC unroll 8
  for (int k = 0; k < MOST_CARRIED; k++, rest &= rest - 1) {
    const FieldSet own = rest & -rest;
    real *value = at->window->value[k];
    if (own & at->carried.behind) saved = copy_value(&value[BEHIND], saved, is_saving);
    if (own & at->carried.ahead) saved = copy_value(&value[HERE], saved, is_saving);
  }
}

// Makes `call` for each place, with `at` pointing to its Site. The box must be of whole vectors.
// The leading formula starts `first` places from the box's start, which is 0 or −1. The places
// before the first result have their own copies of `call`, which keeps tests out of the loop.
#define MARCH(row, what_is_carried, first, at, call)                                               \
  const Carried carried = what_is_carried;                                                         \
  if (carried.axis == X) {                                                                         \
    for (int j_ = (row)->box.lo[Y]; j_ < (row)->box.hi[Y]; j_++)                                   \
      MARCH_ALONG_ROW(row, carried, j_, lead_along(X) - (first), at, call)                         \
  } else {                                                                                         \
    const int lowest_ = (row)->box.lo[Y];                                                          \
    if (!(row)->resumes && (first) < 0) MARCH_UP_A_ROW(row, carried, lowest_ - 2, 2, at, call)     \
    if (!(row)->resumes) MARCH_UP_A_ROW(row, carried, lowest_ - 1, 1, at, call)                    \
    for (int j_ = lowest_; j_ < (row)->box.hi[Y]; j_++)                                            \
      MARCH_UP_A_ROW(row, carried, j_, 0, at, call)                                                \
  }

#define MARCH_ALONG_ROW(row, carried, j, lead, at, call)                                           \
  {                                                                                                \
    Window window_ = {0};                                                                          \
    Site site_ = {                                                                                 \
        (row)->views, (row)->box.lo[X] - (lead)*LANES, j, LANES, carried, &window_, HERE, lead};   \
    const Site *const(at) = &site_;                                                                \
    const ptrdiff_t end_ = (row)->box.hi[X];                                                       \
    _Pragma("GCC unroll 4") for (int k_ = (lead); k_ > 0; k_--, site_.i += LANES)                  \
        site_.lead_in = k_,                                                                        \
        (call), move_window(&window_);                                                             \
    for (site_.lead_in = 0; site_.i < end_; site_.i += LANES) (call), move_window(&window_);       \
  }

#define MARCH_UP_A_ROW(row, carried, j, lead_in, at, call)                                         \
  {                                                                                                \
    double *saved_ = (row)->result;                                                                \
    const ptrdiff_t end_ = (row)->box.hi[X];                                                       \
    for (ptrdiff_t i_ = (row)->box.lo[X]; i_ < end_; i_ += LANES) {                                \
      Window window_ = {0};                                                                        \
      const Site *const(at) =                                                                      \
          &(Site){(row)->views, i_, j, LANES, carried, &window_, HERE, lead_in};                   \
      copy_window(at, saved_, false);                                                              \
      (call), move_window(&window_);                                                               \
      copy_window(at, saved_, true);                                                               \
      saved_ += (ptrdiff_t)LANES * saved_rows(carried);                                            \
    }                                                                                              \
  }
