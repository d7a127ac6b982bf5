// The stress at the half step, when the cell has grown by the fraction δ:
//
//   P = (p − (γ − 1)·(p + q′)·δ) / (1 + δ) + q′        δ = dt/2·D
//   q′ = q + 0.15·h·ρ·c·(least(D, twice the D of each cell beside it) − D)
//
// That last term is a linear viscosity, which stops weak shocks from ringing. It acts only on the
// part of the divergence D that the cell's neighbours do not share, so smooth and slow flows hardly
// feel it. It has no part in dt.
#pragma once

#include "kernels/accurate/limiter.h"
#include "kernels/accurate/pdv.h"
#include "kernels/accurate/viscosity.h"

// From 0.25 on, the gas behind a strong shock is unstable.
#define LINEAR_COEFFICIENT 0.15

KERNEL_INLINE real linear_viscosity(const StepConstants *step, const Site *at) {
  const real own = get(at, DIVERGENCE, 0, 0);
  const Sides next = {get(at, DIVERGENCE, -1, 0), get(at, DIVERGENCE, 1, 0),
                      get(at, DIVERGENCE, 0, -1), get(at, DIVERGENCE, 0, 1)};
  const real lowest = smaller(smaller(next.left, next.right), smaller(next.bottom, next.top));
  const real highest = larger(larger(next.left, next.right), larger(next.bottom, next.top));
  const real unshared = least_of(own, 2 * lowest, 2 * highest) - own;
  const real impedance = get(at, DENSITY, 0, 0) * root(sound_speed_squared(step, at));
  return LINEAR_COEFFICIENT * step->shorter_side * impedance * unshared;
}

// The operations are the linear viscosity, the pressure and the growth, and then the stress.
FOLDABLE Pass pdv_predictor_pass(UNUSED Variant variant) {
  return LITERAL(Pass){ON_CELLS,
                       {{GAS | SET_OF(VISCOSITY), HERE_ONLY},
                        {SET_OF(DIVERGENCE), reach(-1, 1, 0, 0)},
                        {SET_OF(DIVERGENCE), reach(0, 0, -1, 1)}},
                       SET_OF(STRESS),
                       9 + 3 + 8};
}

KERNEL_INLINE void pdv_predictor_site(const StepConstants *step, const Site *at,
                                      UNUSED Variant variant) {
  const real p = pressure_of(step, gas_at(at, 0, 0));
  const real q = get(at, VISCOSITY, 0, 0) + linear_viscosity(step, at);
  put(at, STRESS, half_step_stress(step, p, q, 0.5 * step->dt * get(at, DIVERGENCE, 0, 0)));
}
