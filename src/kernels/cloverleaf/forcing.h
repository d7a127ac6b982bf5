// Gravity and outflow sides, near a side. Gravity pulls all but a side's normal velocity, for the
// gas beyond an open side bears its own weight. The fast arithmetic has these rules too.
#pragma once

#include "kernels/sides.h"

KERNEL_INLINE real forced_near_sides(const StepConstants *step, const Site *at, Axis axis, real w) {
  return let_out(step, at, axis, choose(is_between_sides(step, at, axis), w + step->fall[axis], w));
}

// The declaration of an acceleration by the `pushing` fields, with what forcing adds to it.
FOLDABLE Pass forced_acceleration(Variant variant, FieldSet pushing, int operations) {
  const bool lets_out = meets_sides(variant);
  return LITERAL(Pass){ON_NODES,
                       {{(lets_out ? GAS : SET_OF(DENSITY)) | pushing, CELLS_AROUND},
                        {SET_OF(XVEL), lets_out ? reach(-1, 1, 0, 0) : HERE_ONLY},
                        {SET_OF(YVEL), lets_out ? reach(0, 0, -1, 1) : HERE_ONLY}},
                       NEW(VELOCITIES),
                       operations + (variant & FORCED ? 2 : 0)};
}
