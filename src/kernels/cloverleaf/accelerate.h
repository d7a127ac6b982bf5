// The momentum equation, on the control volume around a node:
//
//   u′ = u − dt·∇(p + q) / ρ
//
// The gradient and the density come from the four cells that meet at the node.
#pragma once

#include "kernels/cloverleaf/forcing.h"

// A cell field's difference along `axis`, times the face's area, over the two faces at the node.
KERNEL_INLINE real push(const StepConstants *step, const Site *at, Field field, Axis axis) {
  const real area = step->h[across(axis)].value;
  return area * (get_along(at, field, axis, 0, 0) - get_along(at, field, axis, -1, 0)) +
         area * (get_along(at, field, axis, 0, -1) - get_along(at, field, axis, -1, -1));
}

KERNEL_INLINE Velocity quickly_accelerated(const StepConstants *step, const Site *at) {
  const Around p = around(at, PRESSURE);
  const real per_mass = reciprocal(sum_around(around(at, DENSITY)));
  const Sides rise = {p.nw - p.sw, p.ne - p.se, p.se - p.sw, p.ne - p.nw};
  Velocity force = {step->twice_courant[X] * (rise.top + rise.bottom),
                    step->twice_courant[Y] * (rise.right + rise.left)};
  if (IS_ACCURATE) {
    force.u += turning(step, at, rise, YVEL);
    force.v -= turning(step, at, rise, XVEL);
  }
  return LITERAL(Velocity){get(at, XVEL, 0, 0) - per_mass * force.u,
                           get(at, YVEL, 0, 0) - per_mass * force.v};
}

KERNEL_INLINE Velocity accelerated(const StepConstants *step, const Site *at) {
  const real volume = step->volume.value;
  const real mass = (get(at, DENSITY, -1, -1) * volume + get(at, DENSITY, 0, -1) * volume +
                     get(at, DENSITY, 0, 0) * volume + get(at, DENSITY, -1, 0) * volume) *
                    0.25;
  const real k = quotient(0.5 * step->dt, mass);
  return LITERAL(Velocity){
      get(at, XVEL, 0, 0) - k * push(step, at, PRESSURE, X) - k * push(step, at, VISCOSITY, X),
      get(at, YVEL, 0, 0) - k * push(step, at, PRESSURE, Y) - k * push(step, at, VISCOSITY, Y),
  };
}

// The operations are the node's mass, the gradients, and the update; and then the fall.
FOLDABLE Pass accelerate_pass(Variant variant) {
  const bool is_forced = variant & FORCED && !(variant & INTERIOR_ONLY);
  const Read cells = {(is_forced ? GAS : SET_OF(DENSITY)) | PUSHING, CELLS_AROUND};
  const int fall = variant & FORCED ? 2 : 0;
  if (IS_ACCURATE)
    return LITERAL(Pass){
        ON_NODES, {cells, {VELOCITIES, NEIGHBOURS}}, NEW(VELOCITIES), 16 + 18 + fall};
  return LITERAL(Pass){ON_NODES,
                       {cells,
                        {SET_OF(XVEL), is_forced ? reach(-1, 1, 0, 0) : HERE_ONLY},
                        {SET_OF(YVEL), is_forced ? reach(0, 0, -1, 1) : HERE_ONLY}},
                       NEW(VELOCITIES),
                       EXACT_OR_FAST(9 + 20 + 8, 4 + 8 + 4) + fall};
}

KERNEL_INLINE void accelerate_site(const StepConstants *step, const Site *at, Variant variant) {
  const Velocity velocity = IS_FAST ? quickly_accelerated(step, at) : accelerated(step, at);
  put_new_velocity(at, variant & FORCED ? forced(step, at, variant, velocity) : velocity);
}
