// The momentum equation, on the control volume around a node. The stress P acts on the mesh as it
// will lie at the half step, which with the tilt of flux_calc.h makes the scheme second order:
//
//   u′ = u − k·(dy·(north + south) + turn(v))        k = 2·dt / (dx·dy·Σρ)
//   v′ = v − k·(dx·(east + west) − turn(u))
//
// north, south, east and west are the rises in P across the four lines that leave the node.
//
// About an axis a cell's mass is ρ·R, and each force is weighted by its own radius:
//
//   u′ = u − k·(dy·(R(j)·north + R(j−1)·south) + turn(r·v))        k = 2·dt / (dx·dy·Σ(ρ·R))
//   v′ = v − k·λ·(dx·(east + west) − turn(u))
//
// With the radii on the cells' stress instead, or on turn() as a whole, gas at rest starts to move.
#pragma once

#include "kernels/accurate/forcing.h"
#include "kernels/radii.h"

// At the far ends of those four lines.
KERNEL_INLINE Sides next_nodes(const Site *at, Field field) {
  return LITERAL(Sides){get(at, field, -1, 0), get(at, field, 1, 0), get(at, field, 0, -1),
                        get(at, field, 0, 1)};
}

// What the turning of the lines, by one component `w` of the velocity, adds to the force along the
// other. The node's own velocity cancels, since the rises around it add up to nothing.
KERNEL_INLINE real turning(const StepConstants *step, Sides rise, Sides w) {
  return step->courant_product * ((rise.top * w.top - rise.bottom * w.bottom) -
                                  (rise.right * w.right - rise.left * w.left));
}

// Both sides of the equation, but for a common factor.
typedef struct {
  real mass;
  Velocity force;
} Push;

KERNEL_INLINE Push planar_push(const StepConstants *step, const Site *at) {
  const Sides rise = rises_around(at, STRESS), u = next_nodes(at, XVEL), v = next_nodes(at, YVEL);
  return LITERAL(Push){
      sum_around(around(at, DENSITY)),
      {step->twice_courant[X] * (rise.top + rise.bottom) + turning(step, rise, v),
       step->twice_courant[Y] * (rise.right + rise.left) - turning(step, rise, u)}};
}

KERNEL_INLINE Push push_about_axis(const StepConstants *step, const Site *at, Variant variant) {
  const Sides rise = rises_around(at, STRESS), v = next_nodes(at, YVEL);
  const real r = node_radius(step, at, variant, 0);
  const Sides rv = {r * v.left, r * v.right, node_radius(step, at, variant, -1) * v.bottom,
                    node_radius(step, at, variant, 1) * v.top};
  const Around density = around(at, DENSITY);
  return LITERAL(Push){
      by_radius(step, at, variant, density.se + density.sw, density.ne + density.nw),
      {step->twice_courant[X] * by_radius(step, at, variant, rise.bottom, rise.top) +
           turning(step, rise, rv),
       half_step_radius(step, at, variant, 0, 0) * planar_push(step, at).force.v}};
}

// The operations are the plain force, the turning, the radii, and the fall.
FOLDABLE Pass accelerate_pass(Variant variant) {
  const FieldSet cells = (meets_sides(variant) ? GAS : SET_OF(DENSITY)) | SET_OF(STRESS);
  return LITERAL(Pass){ON_NODES,
                       {{cells, CELLS_AROUND}, {VELOCITIES, NEIGHBOURS}},
                       NEW(VELOCITIES),
                       16 + 18 + (variant & AXISYMMETRIC ? 11 : 0) + (variant & FORCED ? 2 : 0)};
}

KERNEL_INLINE void accelerate_site(const StepConstants *step, const Site *at, Variant variant) {
  const Push push =
      variant & AXISYMMETRIC ? push_about_axis(step, at, variant) : planar_push(step, at);
  const real per_mass = reciprocal(push.mass);
  const Velocity velocity = {get(at, XVEL, 0, 0) - per_mass * push.force.u,
                             get(at, YVEL, 0, 0) - per_mass * push.force.v};
  put_new_velocity(at, forced(step, at, variant, velocity));
}
