// CloverLeaf's predictor and its second ideal_gas, in one. All that is wanted of them is the stress
// at the half step, when the cell has grown by the fraction δ:
//
//   P = (p − (γ − 1)·(p + q)·δ) / (1 + δ) + q        δ = dt/2·∇·u
#pragma once

#include "kernels/accurate/pdv.h"
#include "kernels/fast/viscosity.h"

KERNEL_INLINE real predicted_stress(const StepConstants *step, const Site *at, real p, real q) {
  const Velocity stretch = changes_at(at).stretch;
  const real growth = step->quarter_courant[X] * stretch.u + step->quarter_courant[Y] * stretch.v;
  return half_step_stress(step, p, q, growth);
}

// The operations are the growth, and then the stress.
FOLDABLE Pass pdv_predictor_pass(UNUSED Variant variant) {
  return LITERAL(Pass){
      ON_CELLS, {{P_AND_Q, HERE_ONLY}, {VELOCITIES, CORNERS}}, SET_OF(STRESS), 9 + 8};
}

KERNEL_INLINE void pdv_predictor_site(const StepConstants *step, const Site *at,
                                      UNUSED Variant variant) {
  put(at, STRESS, predicted_stress(step, at, get(at, PRESSURE, 0, 0), get(at, VISCOSITY, 0, 0)));
}
