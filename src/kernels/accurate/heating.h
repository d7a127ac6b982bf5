// Each cell takes its share of the heat θ that the remap left at its corners:
//
//   e′ = max(e + Σθ/8, e/2)
//
// θ can be negative, and the floor keeps it from taking the energy below zero. It acts in cold gas
// at very high Mach numbers, and is all that stops the total energy from holding to rounding.
#pragma once

#include "kernels/accurate/advec_mom.h"

FOLDABLE Pass advec_mom_heating_pass(Variant variant) {
  return heating_stencils(variant, 6);
}

KERNEL_INLINE void advec_mom_heating_site(UNUSED const StepConstants *step, const Site *at,
                                          UNUSED Variant variant) {
  put(at, NEW_ENERGY, larger(heated_energy(at), 0.5 * get(at, NEW_ENERGY, 0, 0)));
}
