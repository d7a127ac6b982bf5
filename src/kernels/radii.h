// An axisymmetric mesh is turned about its bottom side. A radius, in cells, belongs to a row, so it
// needs no field. Beyond a wall, the axis included, it is that of the row that it mirrors.
#pragma once

#include "kernels/pass.h"

// Of the place that is so many cells above the site's nodes.
KERNEL_INLINE real radius_above(const StepConstants *step, const Site *at, Variant variant,
                                double cells) {
  const real height = (splat(at->j) - step->axis_row) + cells;
  if (variant & INTERIOR_ONLY) return height;
  return magnitude(smaller(magnitude(height), step->twice_top_wall - magnitude(height)));
}

// R, of a row of cells.
KERNEL_INLINE real cell_radius(const StepConstants *step, const Site *at, Variant variant, int dj) {
  return radius_above(step, at, variant, dj + 0.5);
}

// r, of a row of nodes.
KERNEL_INLINE real node_radius(const StepConstants *step, const Site *at, Variant variant, int dj) {
  return radius_above(step, at, variant, dj);
}

// λ, of a node at the half step.
KERNEL_INLINE real half_step_radius(const StepConstants *step, const Site *at, Variant variant,
                                    int di, int dj) {
  return node_radius(step, at, variant, dj) + 2 * step->quarter_courant[Y] * get(at, YVEL, di, dj);
}

// The sum of what lies in the row of cells below a node and in that above, each times its radius.
KERNEL_INLINE real by_radius(const StepConstants *step, const Site *at, Variant variant, real below,
                             real above) {
  return cell_radius(step, at, variant, -1) * below + cell_radius(step, at, variant, 0) * above;
}
