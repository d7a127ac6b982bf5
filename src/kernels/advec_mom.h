// The remap of both velocities along one axis. On the staggered grid each node has a control volume
// of its own, between the centres of the four cells around it. First come those volumes' masses m
// and mass fluxes N, then the momentum fluxes, then the velocities:
//
//   G = N·u(face)        u′ = (m·u + G(in) − G(out)) / m′
#pragma once

#include "kernels/remap.h"

// The masses of the first sweep and the second, and the fluxes and updates of both.
enum { ADVEC_MOM_FLOPS = 26 + 18 + 2 * 8 + 2 * 8, ADVEC_MOM_FIELD_PASSES = 20 + 19 };

// Where each of the first two stages is needed, for a box of nodes.
INLINE Reach node_mass_reach(Axis axis) {
  return reach_along(axis, -1, 1, 0, 0);
}
INLINE Reach momentum_flux_reach(Axis axis) {
  return reach_along(axis, -1, 0, 0, 0);
}

KERNEL_INLINE real cell_mass(const StepConstants *step, const Site *at, Sweep sweep, int di,
                             int dj) {
  const real volume = sweep.axis == X ? volume_after(step, at, sweep, di, dj)
                                      : volume_after(step, at, sweep, dj, di);
  return get(at, NEW_DENSITY, di, dj) * volume;
}

// The mass that flows from the node `n` along the axis to the next.
KERNEL_INLINE real node_flux(const Site *at, Axis axis, int n) {
  const Field flux = mass_flux(axis);
  return 0.25 * (get_along(at, flux, axis, n, -1) + get_along(at, flux, axis, n, 0) +
                 get_along(at, flux, axis, n + 1, -1) + get_along(at, flux, axis, n + 1, 0));
}

KERNEL_INLINE void put_node_masses(const StepConstants *step, const Site *at, Sweep sweep,
                                   real inflow, real outflow) {
  const real mass = 0.25 * (cell_mass(step, at, sweep, 0, -1) + cell_mass(step, at, sweep, 0, 0) +
                            cell_mass(step, at, sweep, -1, -1) + cell_mass(step, at, sweep, -1, 0));
  put(at, NODE_MASS_BEFORE, mass - inflow + outflow);
  put(at, NODE_MASS_AFTER, mass);
}

KERNEL_INLINE void node_mass_site(const StepConstants *step, const Site *at, Sweep sweep) {
  const real inflow = node_flux(at, sweep.axis, -1), outflow = node_flux(at, sweep.axis, 0);
  put_node_masses(step, at, sweep, inflow, outflow);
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
  if (may_need(either(u.has_slope, v.has_slope))) {
    const real mass =
        by_flow(flow, get(at, NODE_MASS_BEFORE, 0, 0), get_along(at, NODE_MASS_BEFORE, axis, 1, 0));
    const real sigma = quotient(magnitude(get(at, NODE_FLUX, 0, 0)), mass);
    advected->u = advected_velocity(step, axis, u, sigma);
    advected->v = advected_velocity(step, axis, v, sigma);
  }
}

// Of the gas that flows from this node to the next.
KERNEL_INLINE Velocity flowing_velocity(const StepConstants *step, const Site *at, Axis axis) {
  const mask forward = at_most(splat(0), get(at, NODE_FLUX, 0, 0));
  Velocity advected;
  WITH_FLOW(forward, advect_velocity, step, at, axis, &advected);
  return advected;
}

KERNEL_INLINE void momentum_flux_site(const StepConstants *step, const Site *at, Sweep sweep) {
  const Velocity advected = flowing_velocity(step, at, sweep.axis);
  const real flux = get(at, NODE_FLUX, 0, 0);
  put(at, XMOMENTUM_FLUX, advected.u * flux);
  put(at, YMOMENTUM_FLUX, advected.v * flux);
}

KERNEL_INLINE real velocity_after(const Site *at, Field velocity, real inflow, real outflow,
                                  Divisor mass) {
  return over(get(at, velocity, 0, 0) * get(at, NODE_MASS_BEFORE, 0, 0) + inflow - outflow, mass);
}

KERNEL_INLINE void momentum_update_site(const StepConstants *step, const Site *at, Sweep sweep) {
  (void)step;
  const Divisor mass = divisor(get(at, NODE_MASS_AFTER, 0, 0));
  const Velocity velocity = {
      velocity_after(at, NEW_XVEL, get_along(at, XMOMENTUM_FLUX, sweep.axis, -1, 0),
                     get(at, XMOMENTUM_FLUX, 0, 0), mass),
      velocity_after(at, NEW_YVEL, get_along(at, YMOMENTUM_FLUX, sweep.axis, -1, 0),
                     get(at, YMOMENTUM_FLUX, 0, 0), mass),
  };
  put_new_velocity(at, velocity);
}
