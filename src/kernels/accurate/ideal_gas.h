// The pressure and the sound speed. Each formula works out its own, so the field of pressures
// serves only files.
//
//   p = (γ − 1)·ρ·e        c² = γ·(γ − 1)·e
#pragma once

#include "kernels/gas.h"

// c², which an energy below zero leaves at zero.
KERNEL_INLINE real sound_speed_squared(const StepConstants *step, const Site *at) {
  return step->sound_factor * larger(get(at, ENERGY, 0, 0), splat(0));
}

FOLDABLE Pass ideal_gas_state_pass(UNUSED Variant variant) {
  return LITERAL(Pass){ON_CELLS, {{GAS, HERE_ONLY}}, SET_OF(PRESSURE), 2};
}

KERNEL_INLINE void ideal_gas_state_site(const StepConstants *step, const Site *at,
                                        UNUSED Variant variant) {
  put(at, PRESSURE, pressure_of(step, gas_at(at, 0, 0)));
}

enum { SOUND_SPEED_OPERATIONS = 0 };
