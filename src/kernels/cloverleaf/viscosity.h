// The artificial viscosity, which spreads a shock over a few cells:
//
//   q = C·ρ·ℓ²·s²  where the cell is being compressed and s < 0, and elsewhere 0
//
// s is the strain rate along the pressure gradient, and ℓ is the cell's length in that direction.
#pragma once

#include "kernels/cloverleaf/viscosity_pass.h"

KERNEL_INLINE real slip(const Site *at, Field velocity, Axis axis) {
  return get_along(at, velocity, axis, 1, 0) + get(at, velocity, 1, 1) - get(at, velocity, 0, 0) -
         get_along(at, velocity, axis, 0, 1);
}

KERNEL_INLINE Changes changes_at(const Site *at) {
  return LITERAL(Changes){stretch_at(at), {slip(at, XVEL, Y), slip(at, YVEL, X)}};
}

KERNEL_INLINE Strain strain_at(const StepConstants *step, const Site *at, PressureSource source) {
  const Divisor twice_dx = step->twice_h[X], twice_dy = step->twice_h[Y];
  const Changes change = changes_at(at);
  const real shear = over(change.slip.u, twice_dy) + over(change.slip.v, twice_dx);
  const real gx =
      over(pressure_at(step, at, source, 1, 0) - pressure_at(step, at, source, -1, 0), twice_dx);
  const real gy =
      over(pressure_at(step, at, source, 0, 1) - pressure_at(step, at, source, 0, -1), twice_dy);
  return LITERAL(Strain){gx, gy,
                         over(change.stretch.u, twice_dx) * (gx * gx) +
                             over(change.stretch.v, twice_dy) * (gy * gy) + shear * gx * gy};
}

KERNEL_INLINE real length_along_gradient(const StepConstants *step, real gx, real gy) {
  const real x = larger(magnitude(gx), splat(TINY)), y = larger(magnitude(gy), splat(TINY));
  const real z = root(x * x + y * y);
  return smaller(quotient(step->h[X].value * z, x), quotient(step->h[Y].value * z, y));
}

KERNEL_INLINE real viscosity_at(const StepConstants *step, const Site *at, PressureSource source) {
  const mask is_compressed = is_compressed_at(step, at);
  if (!may_need(is_compressed)) return splat(0);

  const Strain s = strain_at(step, at, source);
  const real strain = quotient(s.weighted, larger(s.gx * s.gx + s.gy * s.gy, splat(TINY)));
  const mask is_viscous = both(is_compressed, is_negative(strain));
  if (!may_need(is_viscous)) return splat(0);

  const real length = length_along_gradient(step, s.gx, s.gy);
  const real q = VISCOSITY_COEFFICIENT * get(at, DENSITY, 0, 0) * squared(length) * strain * strain;
  return choose(is_viscous, q, splat(0));
}
