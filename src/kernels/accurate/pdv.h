// The corrector: the work that the stress P of the half step does on a cell, whose faces sweep the
// net fraction Δ of it:
//
//   ρ′ = ρ / (1 + Δ)        e′ = e − P/ρ·Δ
//
// The fast arithmetic has this too.
#pragma once

#include "kernels/gas.h"

// The same work by p + q, for a predictor: the stress once the cell has grown by that fraction.
KERNEL_INLINE real half_step_stress(const StepConstants *step, real p, real q, real growth) {
  return (p - step->gamma_minus_one * (p + q) * growth) * reciprocal(1 + growth) + q;
}

FOLDABLE Pass pdv_corrector_pass(UNUSED Variant variant) {
  return LITERAL(Pass){ON_CELLS,
                       {{CELL_STATE | SET_OF(STRESS), HERE_ONLY},
                        {SET_OF(XVOLUME_FLUX), reach(0, 1, 0, 0)},
                        {SET_OF(YVOLUME_FLUX), reach(0, 0, 0, 1)}},
                       NEW(CELL_STATE),
                       3 + 5};
}

KERNEL_INLINE void pdv_corrector_site(UNUSED const StepConstants *step, const Site *at,
                                      UNUSED Variant variant) {
  const real growth = (get(at, XVOLUME_FLUX, 1, 0) - get(at, XVOLUME_FLUX, 0, 0)) +
                      (get(at, YVOLUME_FLUX, 0, 1) - get(at, YVOLUME_FLUX, 0, 0));
  const Gas gas = gas_at(at, 0, 0);
  const real work = quotient(get(at, STRESS, 0, 0) * growth, gas.density);
  put_new_gas(at, LITERAL(Gas){quotient(gas.density, 1 + growth), gas.energy - work});
}
