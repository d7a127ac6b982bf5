// The artificial viscosity q = ρ·ν, which spreads a shock over a few cells. A cell takes it from
// its own corners alone:
//
//   μ = −2·(dx²·min(∂u/∂x, 0) + dy²·min(∂v/∂y, 0))        ν = −μ·min(∂u/∂x + ∂v/∂y, 0)
//
// The same pass leaves the divergence D = ∇·u, for the predictor. About an axis that includes v/y,
// but ν does not.
#pragma once

#include "kernels/accurate/ideal_gas.h"
#include "kernels/radii.h"

// ∂u/∂x and ∂v/∂y.
KERNEL_INLINE Velocity stretching(const StepConstants *step, const Site *at) {
  const Velocity stretch = stretch_at(at);
  return LITERAL(Velocity){stretch.u * step->twice_h[X].reciprocal,
                           stretch.v * step->twice_h[Y].reciprocal};
}

// −μ
KERNEL_INLINE real minus_diffusivity(const StepConstants *step, Velocity rate) {
  return step->twice_h_squared[X] * smaller(rate.u, splat(0)) +
         step->twice_h_squared[Y] * smaller(rate.v, splat(0));
}

// ν
KERNEL_INLINE real specific_viscosity(const StepConstants *step, Velocity rate) {
  return smaller(rate.u + rate.v, splat(0)) * minus_diffusivity(step, rate);
}

KERNEL_INLINE real viscosity_at(const StepConstants *step, const Site *at) {
  return get(at, DENSITY, 0, 0) * specific_viscosity(step, stretching(step, at));
}

enum { VISCOSITY_OPERATIONS = 14 };

KERNEL_INLINE real divergence_at(const StepConstants *step, const Site *at, Variant variant) {
  const Velocity rate = stretching(step, at);
  if (!(variant & AXISYMMETRIC)) return rate.u + rate.v;
  const Sides v = side_sums(at, YVEL);
  const real per_y = 0.25 * step->h[Y].reciprocal * reciprocal(cell_radius(step, at, variant, 0));
  return rate.u + rate.v + (v.bottom + v.top) * per_y;
}

FOLDABLE Pass viscosity_pass(Variant variant) {
  return LITERAL(Pass){ON_CELLS,
                       {{SET_OF(DENSITY), HERE_ONLY}, {VELOCITIES, CORNERS}},
                       SET_OF(VISCOSITY) | SET_OF(DIVERGENCE),
                       VISCOSITY_OPERATIONS + (variant & AXISYMMETRIC ? 3 : 0)};
}

KERNEL_INLINE void viscosity_site(const StepConstants *step, const Site *at, Variant variant) {
  const real divergence = divergence_at(step, at, variant);
  put(at, VISCOSITY, viscosity_at(step, at));
  put(at, DIVERGENCE, divergence);
}

// For a file, under a schedule that keeps neither.
FOLDABLE Pass p_and_q_pass(UNUSED Variant variant) {
  return LITERAL(Pass){
      ON_CELLS, {{GAS, HERE_ONLY}, {VELOCITIES, CORNERS}}, P_AND_Q, 2 + VISCOSITY_OPERATIONS};
}

KERNEL_INLINE void p_and_q_site(const StepConstants *step, const Site *at, UNUSED Variant variant) {
  put(at, VISCOSITY, viscosity_at(step, at));
  put(at, PRESSURE, pressure_of(step, gas_at(at, 0, 0)));
}
