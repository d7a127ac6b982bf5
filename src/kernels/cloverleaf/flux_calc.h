// The volume that each face sweeps in the step, which the remap then moves back:
//
//   F = dt·(face area)·(normal velocity, averaged over the face's two nodes and over the step)
//
// It is the corrector's swept volume, but is rounded differently.
#pragma once

#include "kernels/cloverleaf/pdv.h"
#include "kernels/flux_passes.h"

FOLDABLE Pass volume_flux_pass(UNUSED Variant variant, Axis axis) {
  return flux_stencils(axis, SET_OF(velocity_along(axis)), 4);
}

KERNEL_INLINE real volume_flux_at(const StepConstants *step, const Site *at, UNUSED Variant variant,
                                  Axis axis) {
  const real face_area = step->h[across(axis)].value;
  return 0.25 * step->dt * face_area * face_velocity_sum(at, CORRECTOR, axis, 0);
}
