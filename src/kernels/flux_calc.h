// The volume that each face sweeps in the step, which the remap then moves back:
//
//   F = dt·(face area)·(normal velocity, averaged over the face's two nodes and over the step)
#pragma once

#include "kernels/pdv.h"

KERNEL_INLINE real volume_flux_at(const StepConstants *step, const Site *at, Axis axis) {
  if (IS_FAST) return swept_volume(step, at, CORRECTOR, axis, 0);
  const real face_area = step->h[across(axis)].value;
  return 0.25 * step->dt * face_area * face_velocity_sum(at, CORRECTOR, axis, 0);
}

FOLDABLE Pass flux_pass(Axis axis) {
  const FieldSet normal = SET_OF(axis == X ? XVEL : YVEL);
  return LITERAL(Pass){faces_along(axis),
                       {{normal | NEW(normal), reach_along(axis, 0, 0, 0, 1)}},
                       SET_OF(volume_flux(axis)),
                       4};
}

FOLDABLE Pass flux_calc_x_pass(UNUSED Variant variant) {
  return flux_pass(X);
}
FOLDABLE Pass flux_calc_y_pass(UNUSED Variant variant) {
  return flux_pass(Y);
}

KERNEL_INLINE void flux_calc_x_site(const StepConstants *step, const Site *at,
                                    UNUSED Variant variant) {
  put(at, XVOLUME_FLUX, volume_flux_at(step, at, X));
}
KERNEL_INLINE void flux_calc_y_site(const StepConstants *step, const Site *at,
                                    UNUSED Variant variant) {
  put(at, YVOLUME_FLUX, volume_flux_at(step, at, Y));
}
