// What advec_cell and advec_mom share: the cells' volumes, and van Leer's limited slope:
//
//   a(face) = a(donor) + (1 − σ)·sign(down)·min(|up|, |down|, blend)    where up·down > 0
//
// σ is the fraction of the donor that flows out. At an extremum, or on a level, there is no slope.
#pragma once

#include "kernels/remap_stencils.h"
#include "kernels/upwind.h"

// The volume of the cell `n` along the sweep and `t` across it, after the sweep.
KERNEL_INLINE real volume_after(const StepConstants *step, const Site *at, Variant variant, int n,
                                int t) {
  const Axis axis = axis_in(variant);
  const Field cross = volume_flux(across(axis));
  if (!(variant & FIRST_SWEEP)) return step->volume.value;
  return step->volume.value + get_along(at, cross, axis, n, t + 1) -
         get_along(at, cross, axis, n, t);
}

// The volume of the cell `n` along the sweep, before the sweep moves its faces back.
KERNEL_INLINE real volume_before(const StepConstants *step, const Site *at, Variant variant,
                                 int n) {
  const Axis axis = axis_in(variant);
  const Field flux = volume_flux(axis), cross = volume_flux(across(axis));
  const real lower = get_along(at, flux, axis, n, 0), upper = get_along(at, flux, axis, n + 1, 0);
  if (!(variant & FIRST_SWEEP)) return step->volume.value + upper - lower;
  return step->volume.value +
         (upper - lower + get_along(at, cross, axis, n, 1) - get_along(at, cross, axis, n, 0));
}

KERNEL_INLINE mask has_slope(Slopes a) {
  return is_positive(a.up * a.down);
}

// The mean of what flows out, when the fraction `outflow` of the donor does.
KERNEL_INLINE real advected_value(Slopes a, real outflow, real blend) {
  const real size = smaller(smaller(magnitude(a.up), magnitude(a.down)), blend);
  return choose(has_slope(a), a.donor + (1 - outflow) * times_sign_of(size, a.down), a.donor);
}
