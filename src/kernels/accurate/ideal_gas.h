// The pressure. The limits on dt need no field of sound speeds.
//
//   p = (γ − 1)·ρ·e
#pragma once

#include "kernels/gas.h"

FOLDABLE Pass ideal_gas_state_pass(UNUSED Variant variant) {
  return LITERAL(Pass){ON_CELLS, {{GAS, HERE_ONLY}}, SET_OF(PRESSURE), 2};
}

KERNEL_INLINE void ideal_gas_state_site(const StepConstants *step, const Site *at,
                                        UNUSED Variant variant) {
  put(at, PRESSURE, pressure_of(step, gas_at(at, 0, 0)));
}

enum { SOUND_SPEED_OPERATIONS = 0 };
