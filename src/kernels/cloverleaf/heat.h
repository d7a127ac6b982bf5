// With conserve_energy, the kinetic energy that advec_mom loses becomes heat (DeBar's correction).
// Mixing gas of velocity f into a node that ends with w′ loses, for each component, half of
//
//   D = m·(w − w′)² + N(in)·(f(in) − w′)² − N(out)·(f(out) − w′)²
//
// HEAT is ΣD after the first sweep, and after the second that over the node's mass. Each cell then
// takes a share from its corners.
#pragma once

#include "kernels/remap_stencils.h"

KERNEL_INLINE void add_heat(const Site *at, Variant variant, real loss, Divisor mass) {
  put(at, HEAT, variant & FIRST_SWEEP ? loss : over(get(at, HEAT, 0, 0) + loss, mass));
}

FOLDABLE Pass advec_mom_heating_pass(Variant variant) {
  return heating_stencils(variant, 5);
}

KERNEL_INLINE void advec_mom_heating_site(UNUSED const StepConstants *step, const Site *at,
                                          UNUSED Variant variant) {
  const real heat =
      get(at, HEAT, 0, 0) + get(at, HEAT, 1, 0) + get(at, HEAT, 0, 1) + get(at, HEAT, 1, 1);
  put(at, NEW_ENERGY, get(at, NEW_ENERGY, 0, 0) + 0.125 * heat);
}
