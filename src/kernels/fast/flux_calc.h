// The volume that each face sweeps in the step, as a fraction of a cell:
//
//   F = dt/h·(normal velocity, averaged over the face's two nodes and over the step)
#pragma once

#include "kernels/flux_passes.h"

FOLDABLE Pass volume_flux_pass(UNUSED Variant variant, Axis axis) {
  return flux_stencils(axis, SET_OF(velocity_along(axis)), 4);
}

KERNEL_INLINE real volume_flux_at(const StepConstants *step, const Site *at, UNUSED Variant variant,
                                  Axis axis) {
  const Field velocity = velocity_along(axis);
  return step->quarter_courant[axis] *
         (ends_of(at, velocity, axis).sum + ends_of(at, new_field(velocity), axis).sum);
}
