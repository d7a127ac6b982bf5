// The work done on a cell as its faces move with the gas, and sweep a net volume ΔV:
//
//   ρ′ = ρ·V / (V + ΔV)        e′ = e − (p + q)·ΔV / (ρ·V)
//
// The predictor moves them for half a step at the starting velocity. The corrector moves them for
// the whole step, at the mean of the old and new velocities.
#pragma once

#include "kernels/cloverleaf/viscosity.h"

// The velocity through a face, summed over its two nodes, at the step's start and as `phase` has
// it. The face is the cell's lower one along `axis`, or with `side` 1 its upper one.
KERNEL_INLINE real face_velocity_sum(const Site *at, Phase phase, Axis axis, int side) {
  const Field start = velocity_along(axis);
  const Field end = phase == PREDICTOR ? start : new_field(start);
  return sum_of_four(get_along(at, start, axis, side, 0), get_along(at, start, axis, side, 1),
                     get_along(at, end, axis, side, 0), get_along(at, end, axis, side, 1));
}

KERNEL_INLINE real swept_volume(const StepConstants *step, const Site *at, Variant variant,
                                Phase phase, Axis axis, int side) {
  if (IS_ACCURATE) return accurate_swept_volume(step, at, axis_in(variant), axis, side);
  if (IS_FAST) return step->quarter_courant[axis] * face_velocity_sum(at, phase, axis, side);
  const double fraction = phase == PREDICTOR ? 0.5 : 1;
  const real face_area = step->h[across(axis)].value;
  return face_area * face_velocity_sum(at, phase, axis, side) * (0.25 * fraction * step->dt);
}

KERNEL_INLINE real net_volume(Sides swept) {
  return balance(swept.right - swept.left, swept.top, swept.bottom);
}

KERNEL_INLINE real volume_change(const StepConstants *step, const Site *at, Variant variant,
                                 Phase phase) {
  const Sides swept = {
      swept_volume(step, at, variant, phase, X, 0), swept_volume(step, at, variant, phase, X, 1),
      swept_volume(step, at, variant, phase, Y, 0), swept_volume(step, at, variant, phase, Y, 1)};
  return net_volume(swept);
}

// (p + q)/ρ
KERNEL_INLINE real stress_over_density(const Site *at, real p, real q) {
  const Divisor density = divisor(get(at, DENSITY, 0, 0));
  return over(p, density) + over(q, density);
}

KERNEL_INLINE Gas worked_gas(const StepConstants *step, const Site *at, real change, real stress) {
  const Divisor volume = step->volume;
  return LITERAL(Gas){
      get(at, DENSITY, 0, 0) * quotient(volume.value, volume.value + change),
      get(at, ENERGY, 0, 0) - stress * change * volume.reciprocal,
  };
}

KERNEL_INLINE void work_site(const StepConstants *step, const Site *at, real change) {
  if (IS_FAST) {
    const Gas gas = gas_at(at, 0, 0);
    const real work = quotient(get(at, PRESSURE, 0, 0) * change, gas.density);
    put_new_gas(at, LITERAL(Gas){quotient(gas.density, 1 + change), gas.energy - work});
    return;
  }
  const real stress = stress_over_density(at, get(at, PRESSURE, 0, 0), get(at, VISCOSITY, 0, 0));
  put_new_gas(at, worked_gas(step, at, change, stress));
}

// The fast predictor: p + q at the half step, which is all that is wanted of it.
KERNEL_INLINE real half_step_stress(const StepConstants *step, const Site *at, real p, real q) {
  const Velocity stretch = stretch_at(at);
  const real change = step->quarter_courant[X] * stretch.u + step->quarter_courant[Y] * stretch.v;
  return (p - step->gamma_minus_one * (p + q) * change) * reciprocal(1 + change) + q;
}

// The operations are the change in volume, and then the new gas or its stress.
FOLDABLE Pass pdv_predictor_pass(UNUSED Variant variant) {
  if (IS_FAST)
    return LITERAL(Pass){ON_CELLS, {{STRESSES, HERE_ONLY}, {VELOCITIES, CORNERS}}, PUSHING, 9 + 8};
  return LITERAL(Pass){
      ON_CELLS, {{GAS | STRESSES, HERE_ONLY}, {VELOCITIES, CORNERS}}, NEW(GAS), 23 + 9};
}

KERNEL_INLINE void pdv_predictor_site(const StepConstants *step, const Site *at,
                                      UNUSED Variant variant) {
  if (IS_FAST)
    put(at, PRESSURE,
        half_step_stress(step, at, get(at, PRESSURE, 0, 0), get(at, VISCOSITY, 0, 0)));
  else
    work_site(step, at, volume_change(step, at, 0, PREDICTOR));
}

// CloverLeaf rounds the swept volumes and their fluxes differently. The fast arithmetic does not.
FOLDABLE Pass pdv_corrector_pass(UNUSED Variant variant) {
  const Read own = {CELL_STATE | PUSHING, HERE_ONLY};
  if (!IS_FAST)
    return LITERAL(Pass){
        ON_CELLS, {own, {VELOCITIES | NEW(VELOCITIES), CORNERS}}, NEW(CELL_STATE), 23 + 9};
  return LITERAL(Pass){
      ON_CELLS,
      {own, {SET_OF(XVOLUME_FLUX), reach(0, 1, 0, 0)}, {SET_OF(YVOLUME_FLUX), reach(0, 0, 0, 1)}},
      NEW(CELL_STATE),
      3 + 5};
}

KERNEL_INLINE Sides face_values(const Site *at, Field along_x, Field along_y) {
  return LITERAL(Sides){get(at, along_x, 0, 0), get(at, along_x, 1, 0), get(at, along_y, 0, 0),
                        get(at, along_y, 0, 1)};
}

KERNEL_INLINE void pdv_corrector_site(const StepConstants *step, const Site *at,
                                      UNUSED Variant variant) {
  work_site(step, at,
            IS_FAST ? net_volume(face_values(at, XVOLUME_FLUX, YVOLUME_FLUX))
                    : volume_change(step, at, 0, CORRECTOR));
}

// All that is kept of the predictor.
KERNEL_INLINE real half_step_pressure(const StepConstants *step, const Site *at, real stress) {
  return pressure_of(step, worked_gas(step, at, volume_change(step, at, 0, PREDICTOR), stress));
}

// The passes from the state to the half step, at once, as a fused step runs them.
KERNEL_INLINE void half_step_site(const StepConstants *step, const Site *at) {
  const Gas gas = gas_at(at, 0, 0);
  if (IS_FAST) {
    const real q = viscosity_at(step, at, FROM_STATE);
    put(at, PRESSURE, half_step_stress(step, at, pressure_of(step, gas), q));
    return;
  }
  if (!may_need(is_compressed_at(step, at))) {
    put(at, PRESSURE, half_step_pressure(step, at, pressure_of(step, gas) / gas.density));
    put(at, VISCOSITY, splat(0));
    return;
  }
  const real q = viscosity_at(step, at, FROM_STATE);
  const real stress = stress_over_density(at, pressure_of(step, gas), q);
  put(at, PRESSURE, half_step_pressure(step, at, stress));
  put(at, VISCOSITY, q);
}
