// The remap of both velocities along one axis. On the staggered grid each node has a control volume
// of its own, between the centres of the four cells around it. First come those volumes' masses m
// and mass fluxes N, then the momentum fluxes, then the velocities:
//
//   G = N·u(face)        u′ = (m·u + G(in) − G(out)) / m′
#pragma once

#include "kernels/cloverleaf/heat.h"
#include "kernels/cloverleaf/limiter.h"

KERNEL_INLINE real cell_mass(const StepConstants *step, const Site *at, Variant variant, int di,
                             int dj) {
  const real volume = axis_in(variant) == X ? volume_after(step, at, variant, di, dj)
                                            : volume_after(step, at, variant, dj, di);
  return get(at, NEW_DENSITY, di, dj) * volume;
}

// The mass that flows from the node `n` along the axis to the next.
KERNEL_INLINE real node_flux(UNUSED const StepConstants *step, const Site *at, Variant variant,
                             int n) {
  const Axis axis = axis_in(variant);
  const Field flux = mass_flux(axis);
  return 0.25 * (get_along(at, flux, axis, n, -1) + get_along(at, flux, axis, n, 0) +
                 get_along(at, flux, axis, n + 1, -1) + get_along(at, flux, axis, n + 1, 0));
}

KERNEL_INLINE void put_node_masses(const StepConstants *step, const Site *at, Variant variant,
                                   real inflow, real outflow) {
  const real mass =
      0.25 * (cell_mass(step, at, variant, 0, -1) + cell_mass(step, at, variant, 0, 0) +
              cell_mass(step, at, variant, -1, -1) + cell_mass(step, at, variant, -1, 0));
  put(at, NODE_MASS_BEFORE, mass - inflow + outflow);
  put(at, NODE_MASS_AFTER, mass);
}

FOLDABLE Pass advec_mom_mass_pass(Variant variant) {
  return node_mass_stencils(variant, variant & FIRST_SWEEP ? 26 : 18);
}

KERNEL_INLINE void advec_mom_mass_site(const StepConstants *step, const Site *at, Variant variant) {
  const real outflow = node_flux(step, at, variant, 0);
  put_node_masses(step, at, variant, node_flux(step, at, variant, -1), outflow);
  put(at, NODE_FLUX, outflow);
}

KERNEL_INLINE real advected_velocity(const StepConstants *step, Axis axis, Slopes w, real sigma) {
  const Divisor h = step->h[axis];
  const real gradients =
      over((2 - sigma) * magnitude(w.down), h) + over((1 + sigma) * magnitude(w.up), h);
  return advected_value(w, sigma, over(h.value * gradients, step->six));
}

KERNEL_INLINE void advect_velocity(const StepConstants *step, const Site *at, Axis axis,
                                   Velocity *advected, Flow flow) {
  const Slopes u = slopes_at(at, NEW_XVEL, axis, 0, flow);
  const Slopes v = slopes_at(at, NEW_YVEL, axis, 0, flow);

  advected->u = u.donor, advected->v = v.donor;
  if (may_need(either(has_slope(u), has_slope(v)))) {
    const real mass =
        by_flow(flow, get(at, NODE_MASS_BEFORE, 0, 0), get_along(at, NODE_MASS_BEFORE, axis, 1, 0));
    const real sigma = quotient(magnitude(get(at, NODE_FLUX, 0, 0)), mass);
    advected->u = advected_velocity(step, axis, u, sigma);
    advected->v = advected_velocity(step, axis, v, sigma);
  }
}

FOLDABLE Pass advec_mom_flow_pass(Variant variant) {
  return node_flow_stencils(variant, variant & HEATS ? 6 : 8);
}

KERNEL_INLINE void advec_mom_flow_site(const StepConstants *step, const Site *at, Variant variant) {
  const real flux = get(at, NODE_FLUX, 0, 0);
  const mask forward = at_most(splat(0), flux);
  Velocity advected;
  WITH_FLOW(forward, advect_velocity, step, at, axis_in(variant), &advected);
  put(at, XVEL_FLOW, variant & HEATS ? advected.u : advected.u * flux);
  put(at, YVEL_FLOW, variant & HEATS ? advected.v : advected.v * flux);
}

// One component of a node's velocity after the sweep, and if it heats, its D of heat.h.
typedef struct {
  real velocity, loss;
} Mixture;

KERNEL_INLINE Mixture mixture(const Site *at, Variant variant, Field velocity, Field flow,
                              Divisor mass) {
  const Axis axis = axis_in(variant);
  const real own = get(at, velocity, 0, 0), old_mass = get(at, NODE_MASS_BEFORE, 0, 0);
  const real in = get_along(at, flow, axis, -1, 0), out = get(at, flow, 0, 0);
  if (!(variant & HEATS)) return LITERAL(Mixture){over(own * old_mass + in - out, mass), splat(0)};

  const real inflow = get_along(at, NODE_FLUX, axis, -1, 0), outflow = get(at, NODE_FLUX, 0, 0);
  const real after = over(own * old_mass + in * inflow - out * outflow, mass);
  return LITERAL(Mixture){after, old_mass * squared(own - after) + inflow * squared(in - after) -
                                     outflow * squared(out - after)};
}

FOLDABLE Pass advec_mom_update_pass(Variant variant) {
  return node_update_stencils(variant, !(variant & HEATS) ? 8 : variant & FIRST_SWEEP ? 35 : 37);
}

KERNEL_INLINE void advec_mom_update_site(UNUSED const StepConstants *step, const Site *at,
                                         Variant variant) {
  const Divisor mass = divisor(get(at, NODE_MASS_AFTER, 0, 0));
  const Mixture u = mixture(at, variant, NEW_XVEL, XVEL_FLOW, mass);
  const Mixture v = mixture(at, variant, NEW_YVEL, YVEL_FLOW, mass);
  if (variant & HEATS) add_heat(at, variant, u.loss + v.loss, mass);
  put_new_velocity(at, LITERAL(Velocity){u.velocity, v.velocity});
}
