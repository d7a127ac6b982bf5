// The volume that each face sweeps in the step, which the remap then moves back:
//
//   F = dt·(face area)·(normal velocity, averaged over the face's two nodes and over the step)
#pragma once

#include "kernels/cloverleaf/pdv.h"

KERNEL_INLINE real volume_flux_at(const StepConstants *step, const Site *at, Variant variant,
                                  Axis axis) {
  if (IS_FAST) return swept_volume(step, at, variant, CORRECTOR, axis, 0);
  const real face_area = step->h[across(axis)].value;
  return 0.25 * step->dt * face_area * face_velocity_sum(at, CORRECTOR, axis, 0);
}

FOLDABLE Pass flux_pass(Variant variant, Axis axis) {
  const FieldSet moving = IS_ACCURATE ? VELOCITIES : SET_OF(velocity_along(axis));
  return LITERAL(Pass){faces_along(axis),
                       {{moving | NEW(moving), reach_along(axis, 0, 0, 0, 1)}},
                       SET_OF(volume_flux(axis)),
                       IS_ACCURATE ? (axis == axis_in(variant) ? 12 : 15) : 4};
}

FOLDABLE Pass flux_calc_x_pass(Variant variant) {
  return flux_pass(variant, X);
}
FOLDABLE Pass flux_calc_y_pass(Variant variant) {
  return flux_pass(variant, Y);
}

KERNEL_INLINE void flux_calc_x_site(const StepConstants *step, const Site *at, Variant variant) {
  put(at, XVOLUME_FLUX, volume_flux_at(step, at, variant, X));
}
KERNEL_INLINE void flux_calc_y_site(const StepConstants *step, const Site *at, Variant variant) {
  put(at, YVOLUME_FLUX, volume_flux_at(step, at, variant, Y));
}
