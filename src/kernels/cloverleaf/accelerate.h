// The momentum equation, on the control volume around a node:
//
//   u′ = u − dt·∇p/ρ − dt·∇q/ρ
//
// The gradients and the density come from the four cells that meet at the node.
#pragma once

#include "kernels/cloverleaf/forcing.h"

// A cell field's difference along `axis`, times the face's area, over the two faces at the node.
KERNEL_INLINE real push(const StepConstants *step, const Site *at, Field field, Axis axis) {
  const real area = step->h[across(axis)].value;
  return area * (get_along(at, field, axis, 0, 0) - get_along(at, field, axis, -1, 0)) +
         area * (get_along(at, field, axis, 0, -1) - get_along(at, field, axis, -1, -1));
}

// The operations are the node's mass, the gradients, and the update.
FOLDABLE Pass accelerate_pass(Variant variant) {
  return forced_acceleration(variant, P_AND_Q, 9 + 20 + 8);
}

KERNEL_INLINE void accelerate_site(const StepConstants *step, const Site *at, Variant variant) {
  const real volume = step->volume.value;
  const Around density = around(at, DENSITY);
  const real mass =
      (density.sw * volume + density.se * volume + density.ne * volume + density.nw * volume) *
      0.25;
  const real k = quotient(0.5 * step->dt, mass);
  const Velocity velocity = {
      get(at, XVEL, 0, 0) - k * push(step, at, PRESSURE, X) - k * push(step, at, VISCOSITY, X),
      get(at, YVEL, 0, 0) - k * push(step, at, PRESSURE, Y) - k * push(step, at, VISCOSITY, Y),
  };
  put_new_velocity(at, forced(step, at, variant, velocity));
}
