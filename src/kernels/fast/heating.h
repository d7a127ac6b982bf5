// With conserve_energy, each cell takes its share of the heat θ that the remap left at its corners:
//
//   e′ = e + Σθ/8
#pragma once

#include "kernels/accurate/advec_mom.h"

FOLDABLE Pass advec_mom_heating_pass(Variant variant) {
  return heating_stencils(variant, 5);
}

KERNEL_INLINE void advec_mom_heating_site(UNUSED const StepConstants *step, const Site *at,
                                          UNUSED Variant variant) {
  put(at, NEW_ENERGY, heated_energy(at));
}
