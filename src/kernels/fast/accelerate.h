// The momentum equation, on the control volume around a node, with the stress P = p + q:
//
//   u′ = u − dt·∇P / ρ
#pragma once

#include "kernels/cloverleaf/forcing.h"

// The operations are the node's mass, the gradient, and the update.
FOLDABLE Pass accelerate_pass(Variant variant) {
  return forced_acceleration(variant, SET_OF(STRESS), 4 + 8 + 4);
}

KERNEL_INLINE void accelerate_site(const StepConstants *step, const Site *at, Variant variant) {
  const real per_mass = reciprocal(sum_around(around(at, DENSITY)));
  const Sides rise = rises_around(at, STRESS);
  const Velocity force = {step->twice_courant[X] * (rise.top + rise.bottom),
                          step->twice_courant[Y] * (rise.right + rise.left)};
  const Velocity velocity = {get(at, XVEL, 0, 0) - per_mass * force.u,
                             get(at, YVEL, 0, 0) - per_mass * force.v};
  put_new_velocity(at, forced(step, at, variant, velocity));
}
