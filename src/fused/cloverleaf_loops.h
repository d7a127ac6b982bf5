// The loops of the Lagrangian half, for CloverLeaf's own formulas.
#pragma once

#include "fused/merger.h"

// All that is kept of the predictor.
INLINE real half_step_pressure(const StepConstants *step, const Site *at, real specific_stress) {
  const real change = volume_change(step, at, PREDICTOR);
  return pressure_of(step, worked_gas(step, at, change, specific_stress));
}

// A vector with no compression has no viscosity to divide by the density.
INLINE void half_step_site(const StepConstants *step, const Site *at) {
  const Gas gas = gas_at(at, 0, 0);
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

ROW_LOOP pdv_with_viscosity_row(const StepConstants *restrict step, const Row *restrict row) {
  ALONG_ROW(row, at, half_step_site(step, at));
}

#define CARRIED_BY_CORRECTOR ((Carried){Y, .ahead = SET_OF(YSWEPT_VOLUME)})

// The fluxes are stored last, so that they can share their sums of velocities with the corrector.
SITE_INLINE void corrector_and_fluxes_site(const StepConstants *step, const Site *at) {
  const Site top = leading_site(at);
  const real y_flux = volume_flux_at(step, &top, 0, Y);
  put(&top, YSWEPT_VOLUME, swept_volume(step, &top, CORRECTOR, Y, 0));
  if (has_reached(at, 0)) {
    const real x_flux = volume_flux_at(step, at, 0, X);
    const Sides swept = {swept_volume(step, at, CORRECTOR, X, 0),
                         swept_volume(step, at, CORRECTOR, X, 1), get(at, YSWEPT_VOLUME, 0, 0),
                         get(at, YSWEPT_VOLUME, 0, 1)};
    put_worked_gas(step, at, net_volume(swept));
    put(at, XVOLUME_FLUX, x_flux);
  }
  put(&top, YVOLUME_FLUX, y_flux);
}

ROW_LOOP pdv_with_fluxes_row(const StepConstants *restrict step, const Row *restrict row){
    MARCH(row, CARRIED_BY_CORRECTOR, 0, at, corrector_and_fluxes_site(step, at))}

DEFINE_PASS_ROWS(accelerate, )

// clang-format off
#define LAGRANGIAN_LOOPS(variant) \
  {LOOP_VISCOSITY_AND_PREDICTOR, variant, pdv_with_viscosity_row, \
   PASSES_FROM(ideal_gas_state, ideal_gas_half_step), NOTHING_CARRIED}, \
  ALONE(LOOP_ACCELERATE, variant, accelerate), \
  {LOOP_CORRECTOR, variant, pdv_with_fluxes_row, \
   PASSES_FROM(flux_calc_x, pdv_corrector), CARRIED_BY_CORRECTOR}
    // clang-format on
