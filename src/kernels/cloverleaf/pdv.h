// The work done on a cell as its faces move with the gas, and sweep a net volume ΔV:
//
//   ρ′ = ρ·V / (V + ΔV)        e′ = e − (p/ρ + q/ρ)·ΔV / V
//
// The predictor moves them for half a step at the starting velocity. The corrector moves them for
// the whole step, at the mean of the old and new velocities, with the pressure of the half step.
#pragma once

#include "kernels/gas.h"

// The velocity through a face, summed over its two nodes, at the step's start and as `phase` has
// it. The face is the cell's lower one along `axis`, or with `side` 1 its upper one.
KERNEL_INLINE real face_velocity_sum(const Site *at, Phase phase, Axis axis, int side) {
  const Field start = velocity_along(axis);
  const Field end = phase == PREDICTOR ? start : new_field(start);
  return get_along(at, start, axis, side, 0) + get_along(at, start, axis, side, 1) +
         get_along(at, end, axis, side, 0) + get_along(at, end, axis, side, 1);
}

KERNEL_INLINE real swept_volume(const StepConstants *step, const Site *at, Phase phase, Axis axis,
                                int side) {
  const double fraction = phase == PREDICTOR ? 0.5 : 1;
  const real face_area = step->h[across(axis)].value;
  return face_area * face_velocity_sum(at, phase, axis, side) * (0.25 * fraction * step->dt);
}

KERNEL_INLINE real net_volume(Sides swept) {
  return swept.right - swept.left + swept.top - swept.bottom;
}

KERNEL_INLINE real volume_change(const StepConstants *step, const Site *at, Phase phase) {
  return net_volume(
      LITERAL(Sides){swept_volume(step, at, phase, X, 0), swept_volume(step, at, phase, X, 1),
                     swept_volume(step, at, phase, Y, 0), swept_volume(step, at, phase, Y, 1)});
}

KERNEL_INLINE real stress_over_density(const Site *at, real p, real q) {
  const Divisor density = divisor(get(at, DENSITY, 0, 0));
  return over(p, density) + over(q, density);
}

KERNEL_INLINE Gas worked_gas(const StepConstants *step, const Site *at, real change,
                             real specific_stress) {
  const Divisor volume = step->volume;
  return LITERAL(Gas){
      get(at, DENSITY, 0, 0) * quotient(volume.value, volume.value + change),
      get(at, ENERGY, 0, 0) - specific_stress * change * volume.reciprocal,
  };
}

KERNEL_INLINE void put_worked_gas(const StepConstants *step, const Site *at, real change) {
  const real stress = stress_over_density(at, get(at, PRESSURE, 0, 0), get(at, VISCOSITY, 0, 0));
  put_new_gas(at, worked_gas(step, at, change, stress));
}

// The operations are the change in volume, and then the new gas.
FOLDABLE Pass pdv_predictor_pass(UNUSED Variant variant) {
  return LITERAL(Pass){
      ON_CELLS, {{GAS | P_AND_Q, HERE_ONLY}, {VELOCITIES, CORNERS}}, NEW(GAS), 23 + 9};
}

KERNEL_INLINE void pdv_predictor_site(const StepConstants *step, const Site *at,
                                      UNUSED Variant variant) {
  put_worked_gas(step, at, volume_change(step, at, PREDICTOR));
}

FOLDABLE Pass pdv_corrector_pass(UNUSED Variant variant) {
  return LITERAL(Pass){ON_CELLS,
                       {{CELL_STATE | P_AND_Q, HERE_ONLY}, {VELOCITIES | NEW(VELOCITIES), CORNERS}},
                       NEW(CELL_STATE),
                       23 + 9};
}

KERNEL_INLINE void pdv_corrector_site(const StepConstants *step, const Site *at,
                                      UNUSED Variant variant) {
  put_worked_gas(step, at, volume_change(step, at, CORRECTOR));
}
