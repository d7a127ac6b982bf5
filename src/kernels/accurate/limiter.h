// What advec_cell and advec_mom share: the cells' volumes, and van Leer's limited slope:
//
//   a(face) = a(donor) + (1 − σ)·least(up, down, blend)        blend = ((1 + σ)·up + (2 −
//   σ)·down)/6
//
// σ is the fraction of the donor that flows out. least() is the one nearest zero if all have one
// sign, and otherwise zero. The fast arithmetic has this remap too.
#pragma once

#include "kernels/remap_stencils.h"
#include "kernels/upwind.h"

// The volume of the cell `n` along the sweep and `t` across it, after the sweep.
KERNEL_INLINE real volume_after(const Site *at, Variant variant, int n, int t) {
  const Axis axis = axis_in(variant);
  const Field cross = volume_flux(across(axis));
  if (!(variant & FIRST_SWEEP)) return splat(1);
  return 1 + (get_along(at, cross, axis, n, t + 1) - get_along(at, cross, axis, n, t));
}

// The volume of the cell `n` along the sweep, before the sweep moves its faces back.
KERNEL_INLINE real volume_before(const Site *at, Variant variant, int n) {
  const Axis axis = axis_in(variant);
  const Field flux = volume_flux(axis);
  return volume_after(at, variant, n, 0) +
         (get_along(at, flux, axis, n + 1, 0) - get_along(at, flux, axis, n, 0));
}

// least() of `value` and of all that lie from `lowest` to `highest`.
KERNEL_INLINE real least_of(real value, real lowest, real highest) {
  return smaller(larger(value, smaller(highest, splat(0))), larger(lowest, splat(0)));
}

// The mean of what flows out, when the fraction `outflow` of the donor does. The blend's weights
// serve every field.
KERNEL_INLINE real advected_value(Slopes a, real outflow, real sigma) {
  const real sixth = sigma * (1.0 / 6);
  const real blend = (1.0 / 6 + sixth) * a.up + (2.0 / 6 - sixth) * a.down;
  return a.donor + (1 - outflow) * least_of(blend, smaller(a.up, a.down), larger(a.up, a.down));
}
