// CloverLeaf's artificial viscosity, with no root and with two divisions:
//
//   q = C·ρ·ℓ²·s²  where the cell is being compressed and s < 0, and elsewhere 0
//   ℓ² = (gx² + gy²) / max(gx²/dx², gy²/dy²)
//
// s is the strain rate along the pressure gradient g, and ℓ is the cell's length in that direction.
#pragma once

#include "kernels/cloverleaf/viscosity_pass.h"

// The changes along the cell's two diagonals serve both its stretch and its shear.
KERNEL_INLINE Changes changes_at(const Site *at) {
  const Velocity up = {rising(at, XVEL), rising(at, YVEL)};
  const Velocity down = {falling(at, XVEL), falling(at, YVEL)};
  return LITERAL(Changes){{up.u + down.u, up.v - down.v}, {up.u - down.u, up.v + down.v}};
}

KERNEL_INLINE Strain strain_at(const StepConstants *step, const Site *at, PressureSource source) {
  const real per_x = step->twice_h[X].reciprocal, per_y = step->twice_h[Y].reciprocal;
  const Changes change = changes_at(at);
  const real shear = change.slip.u * per_y + change.slip.v * per_x;
  const real gx =
      (pressure_at(step, at, source, 1, 0) - pressure_at(step, at, source, -1, 0)) * per_x;
  const real gy =
      (pressure_at(step, at, source, 0, 1) - pressure_at(step, at, source, 0, -1)) * per_y;
  return LITERAL(Strain){gx, gy,
                         change.stretch.u * per_x * (gx * gx) +
                             change.stretch.v * per_y * (gy * gy) + shear * gx * gy};
}

KERNEL_INLINE real length_squared(const StepConstants *step, real gx, real gy) {
  const real xx = larger(gx * gx, splat(TINY * TINY)), yy = larger(gy * gy, splat(TINY * TINY));
  return quotient(xx + yy, larger(xx * step->per_h_squared[X], yy * step->per_h_squared[Y]));
}

KERNEL_INLINE real viscosity_at(const StepConstants *step, const Site *at, PressureSource source) {
  const mask is_compressed = is_compressed_at(step, at);
  if (!may_need(is_compressed)) return splat(0);

  const Strain s = strain_at(step, at, source);
  const real strain = quotient(s.weighted, larger(s.gx * s.gx + s.gy * s.gy, splat(TINY)));
  const real q = VISCOSITY_COEFFICIENT * get(at, DENSITY, 0, 0) * length_squared(step, s.gx, s.gy) *
                 strain * strain;
  return choose(both(is_compressed, is_negative(strain)), q, splat(0));
}
