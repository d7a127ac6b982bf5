// flux_calc is a pass for the faces along each axis. A set of formulas gives one formula for both.
#pragma once

#include "kernels/pass.h"

// In the set's flux_calc.h.
FOLDABLE Pass volume_flux_pass(Variant variant, Axis axis);
KERNEL_INLINE real volume_flux_at(const StepConstants *step, const Site *at, Variant variant,
                                  Axis axis);

// It reads those velocities, old and new, at the face's two ends.
FOLDABLE Pass flux_stencils(Axis axis, FieldSet velocities, int operations) {
  return LITERAL(Pass){faces_along(axis),
                       {{velocities | NEW(velocities), reach_along(axis, 0, 0, 0, 1)}},
                       SET_OF(volume_flux(axis)),
                       operations};
}

FOLDABLE Pass flux_calc_x_pass(Variant variant) {
  return volume_flux_pass(variant, X);
}
FOLDABLE Pass flux_calc_y_pass(Variant variant) {
  return volume_flux_pass(variant, Y);
}

KERNEL_INLINE void flux_calc_x_site(const StepConstants *step, const Site *at, Variant variant) {
  put(at, XVOLUME_FLUX, volume_flux_at(step, at, variant, X));
}
KERNEL_INLINE void flux_calc_y_site(const StepConstants *step, const Site *at, Variant variant) {
  put(at, YVOLUME_FLUX, volume_flux_at(step, at, variant, Y));
}
