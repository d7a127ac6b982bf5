// With conserve_energy, the kinetic energy that advec_mom loses becomes heat (DeBar's correction).
// Mixing gas of velocity f into a node that ends with w′ loses, for each component, half of
//
//   D = m·(w − w′)² + N(in)·(f(in) − w′)² − N(out)·(f(out) − w′)²
//
// The first two functions here take the place of advec_mom's last two. HEAT is ΣD after the first
// sweep, and after the second that over the node's mass. Each cell then takes a share from its
// corners.
#pragma once

#include "kernels/advec_mom.h"

KERNEL_INLINE void advected_velocity_site(const StepConstants *step, const Site *at, Sweep sweep) {
  const Velocity advected = flowing_velocity(step, at, sweep.axis);
  put(at, ADVECTED_XVEL, advected.u);
  put(at, ADVECTED_YVEL, advected.v);
}

typedef struct {
  real velocity, loss;
} Mixture;

KERNEL_INLINE real squared(real a) {
  return a * a;
}

KERNEL_INLINE Mixture mixture(const Site *at, Axis axis, Field velocity, Field advected,
                              Divisor mass) {
  const real inflow = get_along(at, NODE_FLUX, axis, -1, 0), outflow = get(at, NODE_FLUX, 0, 0);
  const real in = get_along(at, advected, axis, -1, 0), out = get(at, advected, 0, 0);
  const real after = velocity_after(at, velocity, in * inflow, out * outflow, mass);
  const Mixture mixed = {after, get(at, NODE_MASS_BEFORE, 0, 0) *
                                        squared(get(at, velocity, 0, 0) - after) +
                                    inflow * squared(in - after) - outflow * squared(out - after)};
  return mixed;
}

KERNEL_INLINE void mixing_site(const StepConstants *step, const Site *at, Sweep sweep) {
  (void)step;
  const Divisor mass = divisor(get(at, NODE_MASS_AFTER, 0, 0));
  const Mixture u = mixture(at, sweep.axis, NEW_XVEL, ADVECTED_XVEL, mass);
  const Mixture v = mixture(at, sweep.axis, NEW_YVEL, ADVECTED_YVEL, mass);
  const real loss = u.loss + v.loss;
  put(at, HEAT, sweep.is_first ? loss : over(get(at, HEAT, 0, 0) + loss, mass));
  const Velocity velocity = {u.velocity, v.velocity};
  put_new_velocity(at, velocity);
}

KERNEL_INLINE real heated(const Site *at, real energy) {
  return energy + 0.125 * (get(at, HEAT, 0, 0) + get(at, HEAT, 1, 0) + get(at, HEAT, 0, 1) +
                           get(at, HEAT, 1, 1));
}

KERNEL_INLINE void heating_site(const StepConstants *step, const Site *at) {
  (void)step;
  put(at, NEW_ENERGY, heated(at, get(at, NEW_ENERGY, 0, 0)));
}
