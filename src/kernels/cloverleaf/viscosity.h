// The artificial viscosity, which spreads a shock over a few cells:
//
//   q = C·ρ·ℓ²·s²  where the cell is being compressed and s < 0, and elsewhere 0
//
// s is the strain rate along the pressure gradient, and ℓ is the cell's length in that direction.
#pragma once

#include "kernels/accurate.h"

#define VISCOSITY_COEFFICIENT 2.0

// A fused step has no pressure field yet: it takes the few values it needs from the state.
typedef enum { FROM_FIELD, FROM_STATE } PressureSource;

KERNEL_INLINE real pressure_at(const StepConstants *step, const Site *at, PressureSource source,
                               int di, int dj) {
  return source == FROM_FIELD ? get(at, PRESSURE, di, dj) : pressure_of(step, gas_at(at, di, dj));
}

// Twice the change in a velocity over the cell, along the axis that it is not a component of.
KERNEL_INLINE real slip(const Site *at, Field velocity, Axis axis) {
  if (IS_FAST)
    return axis == X ? rising(at, velocity) + falling(at, velocity)
                     : rising(at, velocity) - falling(at, velocity);
  return get_along(at, velocity, axis, 1, 0) + get(at, velocity, 1, 1) - get(at, velocity, 0, 0) -
         get_along(at, velocity, axis, 0, 1);
}

KERNEL_INLINE mask is_compressed_at(const StepConstants *step, const Site *at) {
  const Velocity stretch = stretch_at(at);
  return is_negative(step->h[X].value * stretch.u + step->h[Y].value * stretch.v);
}

// Of the cell, along the pressure gradient.
KERNEL_INLINE real length_squared(const StepConstants *step, real gx, real gy) {
  if (IS_FAST) {
    const real xx = larger(gx * gx, splat(TINY * TINY)), yy = larger(gy * gy, splat(TINY * TINY));
    return quotient(xx + yy, larger(xx * step->per_h_squared[X], yy * step->per_h_squared[Y]));
  }
  const real x = larger(magnitude(gx), splat(TINY)), y = larger(magnitude(gy), splat(TINY));
  const real z = root(x * x + y * y);
  return squared(smaller(quotient(step->h[X].value * z, x), quotient(step->h[Y].value * z, y)));
}

// The pressure gradient g, and the strain rate along it times g².
typedef struct {
  real gx, gy, weighted;
} Strain;

KERNEL_INLINE Strain strain_at(const StepConstants *step, const Site *at, PressureSource source) {
  const Divisor twice_dx = step->twice_h[X], twice_dy = step->twice_h[Y];
  const real du = stretch_at(at).u, dv = stretch_at(at).v;
  const real shear = over(slip(at, XVEL, Y), twice_dy) + over(slip(at, YVEL, X), twice_dx);
  const real gx =
      over(pressure_at(step, at, source, 1, 0) - pressure_at(step, at, source, -1, 0), twice_dx);
  const real gy =
      over(pressure_at(step, at, source, 0, 1) - pressure_at(step, at, source, 0, -1), twice_dy);
  return LITERAL(Strain){
      gx, gy, over(du, twice_dx) * (gx * gx) + over(dv, twice_dy) * (gy * gy) + shear * gx * gy};
}

KERNEL_INLINE real viscosity_at(const StepConstants *step, const Site *at, PressureSource source) {
  if (IS_ACCURATE) return get(at, DENSITY, 0, 0) * specific_viscosity(step, at);
  const mask is_compressed = is_compressed_at(step, at);
  if (!may_need(is_compressed)) return splat(0);

  const Strain s = strain_at(step, at, source);
  const real gx = s.gx, gy = s.gy,
             strain = quotient(s.weighted, larger(gx * gx + gy * gy, splat(TINY)));
  const mask is_viscous = both(is_compressed, is_negative(strain));
  if (!IS_FAST && !may_need(is_viscous)) return splat(0);

  const real q = VISCOSITY_COEFFICIENT * get(at, DENSITY, 0, 0) * length_squared(step, gx, gy) *
                 strain * strain;
  return choose(is_viscous, q, splat(0));
}

// An upper bound on 2q/ρ that needs only the velocities. 2q/ρ is 2·C·ℓ²·s², where ℓ is at most the
// cell's diagonal, and the strain s is at most the sum of the velocity gradients. The bound is
// never taken below its value at C = 2, because calc_dt also uses it to bound the compression.
KERNEL_INLINE real viscous_signal_ceiling(const StepConstants *step, const Site *at) {
  const real change = magnitude(stretch_at(at).u) + magnitude(stretch_at(at).v) +
                      magnitude(slip(at, XVEL, Y)) + magnitude(slip(at, YVEL, X));
  const double scale = VISCOSITY_COEFFICIENT > 2 ? VISCOSITY_COEFFICIENT / 2 : 1;
  return scale * step->diagonal_ratio_squared * (change * change);
}

// Every cell needs the velocity differences, and CloverLeaf's test for compression.
enum { VISCOSITY_OPERATIONS = 6 + (IS_ACCURATE ? 8 : 3) };

FOLDABLE Pass viscosity_pass(UNUSED Variant variant) {
  return LITERAL(Pass){ON_CELLS,
                       {{SET_OF(DENSITY), HERE_ONLY},
                        {IS_ACCURATE ? 0 : SET_OF(PRESSURE), NEIGHBOURS},
                        {VELOCITIES, CORNERS}},
                       SET_OF(VISCOSITY),
                       VISCOSITY_OPERATIONS};
}

KERNEL_INLINE void viscosity_site(const StepConstants *step, const Site *at,
                                  UNUSED Variant variant) {
  put(at, VISCOSITY, viscosity_at(step, at, FROM_FIELD));
}

// For a file, under a schedule that keeps neither.
FOLDABLE Pass stresses_pass(UNUSED Variant variant) {
  return LITERAL(Pass){ON_CELLS,
                       {{GAS, IS_ACCURATE ? HERE_ONLY : NEIGHBOURS}, {VELOCITIES, CORNERS}},
                       STRESSES,
                       2 + VISCOSITY_OPERATIONS};
}

KERNEL_INLINE void stresses_site(const StepConstants *step, const Site *at,
                                 UNUSED Variant variant) {
  put(at, VISCOSITY, viscosity_at(step, at, FROM_STATE));
  put(at, PRESSURE, pressure_of(step, gas_at(at, 0, 0)));
}
