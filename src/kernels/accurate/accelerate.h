// The momentum equation, on the control volume around a node. The stress P acts on the mesh as it
// will lie at the half step, which with the tilt of flux_calc.h makes the scheme second order:
//
//   u′ = u − k·(dy·(north + south) + turn(v))        k = 2·dt / (dx·dy·Σρ)
//   v′ = v − k·(dx·(east + west) − turn(u))
//
// north, south, east and west are the rises in P across the four lines that leave the node.
#pragma once

#include "kernels/accurate/forcing.h"

// What the turning of those lines, by one component of the velocity, adds to the force along the
// other. The node's own velocity cancels, since the rises around it add up to nothing.
KERNEL_INLINE real turning(const StepConstants *step, const Site *at, Sides rise, Field velocity) {
  const real along_y = rise.top * get(at, velocity, 0, 1) - rise.bottom * get(at, velocity, 0, -1);
  const real along_x = rise.right * get(at, velocity, 1, 0) - rise.left * get(at, velocity, -1, 0);
  return step->courant_product * (along_y - along_x);
}

// The operations are the plain force, the turning, and the fall.
FOLDABLE Pass accelerate_pass(Variant variant) {
  const FieldSet cells = (meets_sides(variant) ? GAS : SET_OF(DENSITY)) | SET_OF(STRESS);
  return LITERAL(Pass){ON_NODES,
                       {{cells, CELLS_AROUND}, {VELOCITIES, NEIGHBOURS}},
                       NEW(VELOCITIES),
                       16 + 18 + (variant & FORCED ? 2 : 0)};
}

KERNEL_INLINE void accelerate_site(const StepConstants *step, const Site *at, Variant variant) {
  const real per_mass = reciprocal(sum_around(around(at, DENSITY)));
  const Sides rise = rises_around(at, STRESS);
  const Velocity force = {
      step->twice_courant[X] * (rise.top + rise.bottom) + turning(step, at, rise, YVEL),
      step->twice_courant[Y] * (rise.right + rise.left) - turning(step, at, rise, XVEL)};
  const Velocity velocity = {get(at, XVEL, 0, 0) - per_mass * force.u,
                             get(at, YVEL, 0, 0) - per_mass * force.v};
  put_new_velocity(at, forced(step, at, variant, velocity));
}
