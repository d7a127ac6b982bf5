// The volume that each face sweeps in the step, which the remap then moves back. A face turns as it
// moves. With U = u + u′ and W = v + v′, Σ over a face's two ends and δ from one to the other:
//
//   Fx = dt/4dx·ΣU + tilt        Fy = dt/4dy·ΣW − tilt
//   tilt = dt²/(8·dx·dy)·(ΣU·δv + Σu·δW)
//
// How the corner between two faces is shared depends on which the remap moves back first. This is
// for a step that starts with x, and the other kind swaps the axes.
#pragma once

#include "kernels/flux_passes.h"

FOLDABLE Pass volume_flux_pass(Variant variant, Axis axis) {
  return flux_stencils(axis, VELOCITIES, axis == axis_in(variant) ? 12 : 15);
}

KERNEL_INLINE real volume_flux_at(const StepConstants *step, const Site *at, Variant variant,
                                  Axis axis) {
  const Axis first = axis_in(variant);
  const Field a = velocity_along(first), b = velocity_along(across(first));
  const Ends old_a = ends_of(at, a, axis), new_a = ends_of(at, new_field(a), axis);
  const Ends old_b = ends_of(at, b, axis), new_b = ends_of(at, new_field(b), axis);
  const real a_sum = old_a.sum + new_a.sum;
  const real tilt =
      0.125 * step->courant_product * (a_sum * old_b.rise + old_a.sum * (old_b.rise + new_b.rise));
  return axis == first ? step->quarter_courant[axis] * a_sum + tilt
                       : step->quarter_courant[axis] * (old_b.sum + new_b.sum) - tilt;
}
