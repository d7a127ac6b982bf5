#include "mesh/shape.h"

#include <math.h>

// A shape's bounds are drawn in by a hundredth of a cell, so that an edge on a node is unambiguous.
typedef struct {
  const Mesh *mesh;
  double min[AXES], max[AXES];
  double radius;
  Axis axis;    // along which the tests below look
  double apart; // for a circle: the distance from its centre across that axis
} Probe;

typedef bool (*Test)(const Probe *probe, int index);

// The first index in [lo, hi) at which `test` gives `wanted`, or hi. It must give it from there on.
static int first_where(const Probe *probe, Test test, bool wanted, int lo, int hi) {
  while (lo < hi) {
    const int middle = lo + (hi - lo) / 2;
    if (test(probe, middle) == wanted)
      hi = middle;
    else
      lo = middle + 1;
  }
  return lo;
}

static bool reaches_min(const Probe *p, int cell) {
  return mesh_node(p->mesh, p->axis, cell + 1) >= p->min[p->axis];
}

static bool starts_before_max(const Probe *p, int cell) {
  return mesh_node(p->mesh, p->axis, cell) < p->max[p->axis];
}

static bool passes_min(const Probe *p, int cell) {
  return mesh_node(p->mesh, p->axis, cell + 1) > p->min[p->axis];
}

static double from_centre(const Probe *p, Axis axis, int cell) {
  return mesh_centre(p->mesh, axis, cell) - p->min[axis];
}

static bool is_past_centre(const Probe *p, int cell) {
  return from_centre(p, p->axis, cell) >= 0;
}

static bool is_in_circle(const Probe *p, int cell) {
  const double along = from_centre(p, p->axis, cell);
  return sqrt(along * along + p->apart * p->apart) <= p->radius;
}

// Each of these three narrows `box` along the probe's axis.
static void narrow_to_rectangle(const Probe *p, Box *box) {
  int *lo = &box->lo[p->axis], *hi = &box->hi[p->axis];
  *lo = first_where(p, reaches_min, true, *lo, *hi);
  *hi = first_where(p, starts_before_max, false, *lo, *hi);
}

static void narrow_to_circle(const Probe *p, Box *box) {
  int *lo = &box->lo[p->axis], *hi = &box->hi[p->axis];
  const int centre = first_where(p, is_past_centre, true, *lo, *hi);
  *lo = first_where(p, is_in_circle, true, *lo, centre);
  *hi = first_where(p, is_in_circle, false, centre, *hi);
}

static void narrow_to_point(const Probe *p, double as_given, Box *box) {
  const Axis axis = p->axis;
  const bool is_inside = p->min[axis] >= p->mesh->min[axis] && as_given <= p->mesh->max[axis];
  const int cell = first_where(p, passes_min, true, 0, p->mesh->cells[axis] - 1);
  box->lo[axis] = max_int(box->lo[axis], cell);
  box->hi[axis] = min_int(box->hi[axis], is_inside ? cell + 1 : cell);
}

// From a circle's centre to the nearest cell centre of `box`, along the probe's axis.
static double least_distance(const Probe *p, Box box) {
  const int lo = box.lo[p->axis], hi = box.hi[p->axis];
  const int past = first_where(p, is_past_centre, true, lo, hi);
  return fmin(fabs(from_centre(p, p->axis, max_int(past - 1, lo))),
              fabs(from_centre(p, p->axis, min_int(past, hi - 1))));
}

static Probe probe_of(const Shape *shape, const Mesh *mesh, Axis axis) {
  Probe probe = {.mesh = mesh, .radius = shape->radius, .axis = axis};
  for (Axis each = X; each < AXES; each++) {
    const bool stays = shape->geometry == CIRCLE && shape->is_centred;
    probe.min[each] = shape->min[each] + (stays ? 0 : mesh_spacing(mesh, each) / 100);
    probe.max[each] = shape->max[each] - mesh_spacing(mesh, each) / 100;
  }
  return probe;
}

Box shape_extent(const Shape *shape, const Mesh *mesh, Box window) {
  Box box = box_overlap(window, box_grow(mesh_box(mesh), reach(-1, 1, -1, 1)));
  for (Axis axis = X; axis < AXES && !box_is_empty(box); axis++) {
    Probe probe = probe_of(shape, mesh, axis);
    if (shape->geometry == RECTANGLE) narrow_to_rectangle(&probe, &box);
    if (shape->geometry == POINT) narrow_to_point(&probe, shape->min[axis], &box);
    if (shape->geometry == CIRCLE) {
      const Probe crosswise = probe_of(shape, mesh, across(axis));
      probe.apart = least_distance(&crosswise, box);
      narrow_to_circle(&probe, &box);
    }
  }
  return box;
}

void shape_cover(const Shape *shape, const Mesh *mesh, Box window,
                 void (*visit)(Box cells, void *context), void *context) {
  const Box box = shape_extent(shape, mesh, window);
  if (box_is_empty(box)) return;
  if (shape->geometry != CIRCLE) {
    visit(box, context);
    return;
  }
  Probe probe = probe_of(shape, mesh, X);
  for (int j = box.lo[Y]; j < box.hi[Y]; j++) {
    Box row = box_from(box.lo[X], box.hi[X], j, j + 1);
    probe.apart = from_centre(&probe, Y, j);
    narrow_to_circle(&probe, &row);
    visit(row, context);
  }
}
