// Rectangles of indices.
#pragma once

#include "base/portable.h"

#include <stdbool.h>
#include <stdint.h>

enum { X, Y, AXES };
typedef int Axis;

// From `lo` up to but not including `hi`, along each axis.
typedef struct {
  int lo[AXES], hi[AXES];
} Box;

FOLDABLE Axis across(Axis axis) {
  return 1 - axis;
}
FOLDABLE int min_int(int a, int b) {
  return a < b ? a : b;
}
FOLDABLE int max_int(int a, int b) {
  return a > b ? a : b;
}
FOLDABLE int ceiling_ratio(int a, int b) {
  return a / b + (a % b > 0);
}
FOLDABLE int round_up(int value, int unit) {
  return ceiling_ratio(value, unit) * unit;
}
FOLDABLE int round_down(int value, int unit) {
  return -round_up(-value, unit);
}

FOLDABLE Box box_from(int x_lo, int x_hi, int y_lo, int y_hi) {
  return LITERAL(Box){{x_lo, y_lo}, {x_hi, y_hi}};
}

FOLDABLE int box_length(Box box, Axis axis) {
  return max_int(box.hi[axis] - box.lo[axis], 0);
}
FOLDABLE int64_t box_area(Box box) {
  return (int64_t)box_length(box, X) * box_length(box, Y);
}
FOLDABLE bool box_is_empty(Box box) {
  return box.hi[X] <= box.lo[X] || box.hi[Y] <= box.lo[Y];
}

FOLDABLE bool box_spans(Box box, Axis axis, int index) {
  return box.lo[axis] <= index && index < box.hi[axis];
}

FOLDABLE bool box_holds(Box box, int i, int j) {
  return box_spans(box, X, i) && box_spans(box, Y, j);
}

FOLDABLE Box box_overlap(Box a, Box b) {
  return box_from(max_int(a.lo[X], b.lo[X]), min_int(a.hi[X], b.hi[X]), //
                  max_int(a.lo[Y], b.lo[Y]), min_int(a.hi[Y], b.hi[Y]));
}

// The least box that holds both.
FOLDABLE Box box_hull(Box a, Box b) {
  if (box_is_empty(a)) return b;
  if (box_is_empty(b)) return a;
  return box_from(min_int(a.lo[X], b.lo[X]), max_int(a.hi[X], b.hi[X]), //
                  min_int(a.lo[Y], b.lo[Y]), max_int(a.hi[Y], b.hi[Y]));
}

// How far a stencil reads: the lowest and highest offset along each axis, both included.
typedef struct {
  int lo[AXES], hi[AXES];
} Reach;

FOLDABLE Reach reach(int x_lo, int x_hi, int y_lo, int y_hi) {
  return LITERAL(Reach){{x_lo, y_lo}, {x_hi, y_hi}};
}

// The same, with the offsets along `axis` first and those across it second.
FOLDABLE Reach reach_along(Axis axis, int lo, int hi, int across_lo, int across_hi) {
  return axis == X ? reach(lo, hi, across_lo, across_hi) : reach(across_lo, across_hi, lo, hi);
}

// All that a stencil reads when it is applied over `box`.
FOLDABLE Box box_grow(Box box, Reach by) {
  return box_from(box.lo[X] + by.lo[X], box.hi[X] + by.hi[X], //
                  box.lo[Y] + by.lo[Y], box.hi[Y] + by.hi[Y]);
}

FOLDABLE Box box_widen(Box box, int by) {
  return box_grow(box, reach(-by, by, -by, by));
}

FOLDABLE Box box_shift(Box box, int di, int dj) {
  return box_grow(box, reach(di, di, dj, dj));
}

// Where piece `index` starts, when `length` is cut into `pieces` that differ by at most one.
FOLDABLE int split_point(int length, int pieces, int index) {
  return (int)((int64_t)length * index / pieces);
}
