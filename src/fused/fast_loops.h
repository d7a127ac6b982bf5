// The loops of the Lagrangian half, for the fast arithmetic.
#pragma once

#include "fused/flux_loops.h"

INLINE void half_step_site(const StepConstants *step, const Site *at) {
  const real q = viscosity_at(step, at, FROM_STATE);
  put(at, STRESS, predicted_stress(step, at, pressure_of(step, gas_at(at, 0, 0)), q));
}

ROW_LOOP pdv_with_viscosity_row(const StepConstants *restrict step, const Row *restrict row) {
  ALONG_ROW(row, at, half_step_site(step, at));
}

// clang-format off
#define LAGRANGIAN_LOOPS(variant) \
  {LOOP_VISCOSITY_AND_PREDICTOR, variant, pdv_with_viscosity_row, \
   PASSES_FROM(ideal_gas_state, pdv_predictor), NOTHING_CARRIED}, \
  LOOPS_AFTER_PREDICTOR(variant)
// clang-format on
