// With conserve_energy, the kinetic energy that advec_mom loses becomes heat (DeBar's correction).
// Mixing gas of velocity f into a node that ends with w′ loses, for each component, half of
//
//   D = m·(w − w′)² + N(in)·(f(in) − w′)² − N(out)·(f(out) − w′)²
//
// HEAT is ΣD after the first sweep, and after the second that over the node's mass. Each cell then
// takes a share from its corners.
#pragma once

#include "kernels/pass.h"

KERNEL_INLINE void add_heat(const Site *at, Sweep sweep, real loss, Divisor mass) {
  put(at, HEAT, sweep.is_first ? loss : over(get(at, HEAT, 0, 0) + loss, mass));
}

FOLDABLE Pass advec_mom_heating_pass(Variant variant) {
  const Pass pass = {ON_CELLS,
                     {{SET_OF(NEW_ENERGY), HERE_ONLY}, {SET_OF(HEAT), CORNERS}},
                     SET_OF(NEW_ENERGY),
                     5 + IS_ACCURATE};
  return heats(variant) && !(variant & FIRST_SWEEP) ? pass : NO_PASS;
}

KERNEL_INLINE void advec_mom_heating_site(UNUSED const StepConstants *step, const Site *at,
                                          UNUSED Variant variant) {
  const real heat = sum_of_four(get(at, HEAT, 0, 0), get(at, HEAT, 1, 0), get(at, HEAT, 0, 1),
                                get(at, HEAT, 1, 1));
  const real energy = get(at, NEW_ENERGY, 0, 0), heated = energy + 0.125 * heat;
  // The heat can be negative. The accurate scheme keeps it from taking the energy below zero.
  put(at, NEW_ENERGY, IS_ACCURATE ? larger(heated, 0.5 * energy) : heated);
}
