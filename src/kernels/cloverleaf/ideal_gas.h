// The pressure and the sound speed:
//
//   p = (γ − 1)·ρ·e        c² = γ·p/ρ
#pragma once

#include "kernels/gas.h"

KERNEL_INLINE real sound_speed_squared_of(const StepConstants *step, Gas gas) {
  const real p = pressure_of(step, gas), r = reciprocal(gas.density);
  return r * r * (p * (step->gamma_minus_one * gas.density) + gas.density * p);
}

enum { SOUND_SPEED_OPERATIONS = 7 };

// Before the predictor: from the state.
FOLDABLE Pass ideal_gas_state_pass(UNUSED Variant variant) {
  return LITERAL(Pass){ON_CELLS,
                       {{GAS, HERE_ONLY}},
                       SET_OF(PRESSURE) | SET_OF(SOUND_SPEED),
                       2 + SOUND_SPEED_OPERATIONS};
}

KERNEL_INLINE void ideal_gas_state_site(const StepConstants *step, const Site *at,
                                        UNUSED Variant variant) {
  const Gas gas = gas_at(at, 0, 0);
  put(at, PRESSURE, pressure_of(step, gas));
  put(at, SOUND_SPEED, root(sound_speed_squared_of(step, gas)));
}

// Before the corrector: from the predictor's half step. Nothing reads its sound speed.
FOLDABLE Pass ideal_gas_half_step_pass(UNUSED Variant variant) {
  return LITERAL(Pass){ON_CELLS, {{NEW(GAS), HERE_ONLY}}, SET_OF(PRESSURE), 2};
}

KERNEL_INLINE void ideal_gas_half_step_site(const StepConstants *step, const Site *at,
                                            UNUSED Variant variant) {
  put(at, PRESSURE, pressure_of(step, new_gas_at(at)));
}
