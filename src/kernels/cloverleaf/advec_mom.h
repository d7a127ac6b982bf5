// The remap of both velocities along one axis. On the staggered grid each node has a control volume
// of its own, between the centres of the four cells around it. First come those volumes' masses m
// and mass fluxes N, then the momentum fluxes, then the velocities:
//
//   G = N·u(face)        u′ = (m·u + G(in) − G(out)) / m′
#pragma once

#include "kernels/cloverleaf/heat.h"
#include "kernels/cloverleaf/remap.h"

#define NODE_MASSES (SET_OF(NODE_MASS_BEFORE) | SET_OF(NODE_MASS_AFTER))
// What flows from a node to the next: G, or if it heats just u(face), since D needs that and N
// apart.
#define FLOWS (SET_OF(XVEL_FLOW) | SET_OF(YVEL_FLOW))

KERNEL_INLINE real cell_mass(const StepConstants *step, const Site *at, Sweep sweep, int di,
                             int dj) {
  const real volume = sweep.axis == X ? volume_after(step, at, sweep, di, dj)
                                      : volume_after(step, at, sweep, dj, di);
  return get(at, NEW_DENSITY, di, dj) * volume;
}

// A node has a quarter of four cells. Only ratios matter, so the fast arithmetic takes them whole.
KERNEL_INLINE real node_share(real a, real b, real c, real d) {
  return IS_FAST ? sum_of_four(a, b, c, d) : 0.25 * sum_of_four(a, b, c, d);
}

// The mass that flows from the node `n` along the axis to the next.
KERNEL_INLINE real node_flux(const Site *at, Axis axis, int n) {
  const Field flux = mass_flux(axis);
  return node_share(get_along(at, flux, axis, n, -1), get_along(at, flux, axis, n, 0),
                    get_along(at, flux, axis, n + 1, -1), get_along(at, flux, axis, n + 1, 0));
}

KERNEL_INLINE void put_node_masses(const StepConstants *step, const Site *at, Sweep sweep,
                                   real inflow, real outflow) {
  const real mass =
      node_share(cell_mass(step, at, sweep, 0, -1), cell_mass(step, at, sweep, 0, 0),
                 cell_mass(step, at, sweep, -1, -1), cell_mass(step, at, sweep, -1, 0));
  put(at, NODE_MASS_BEFORE, IS_FAST ? balance(mass, outflow, inflow) : mass - inflow + outflow);
  put(at, NODE_MASS_AFTER, mass);
}

FOLDABLE Pass advec_mom_mass_pass(Variant variant) {
  const Axis axis = axis_in(variant);
  return LITERAL(Pass){ON_NODES,
                       {{SET_OF(NEW_DENSITY), CELLS_AROUND},
                        {SET_OF(mass_flux(axis)), reach_along(axis, -1, 1, -1, 0)},
                        {cross_flux(sweep_in(variant)), reach_along(axis, -1, 0, -1, 1)}},
                       SET_OF(NODE_FLUX) | NODE_MASSES,
                       variant & FIRST_SWEEP ? EXACT_OR_FAST(26, 22) : EXACT_OR_FAST(18, 14)};
}

KERNEL_INLINE void advec_mom_mass_site(const StepConstants *step, const Site *at, Variant variant) {
  const Sweep sweep = sweep_in(variant);
  const real inflow = node_flux(at, sweep.axis, -1), outflow = node_flux(at, sweep.axis, 0);
  put_node_masses(step, at, sweep, inflow, outflow);
  put(at, NODE_FLUX, outflow);
}

KERNEL_INLINE real advected_velocity(const StepConstants *step, Axis axis, Slopes w, real sigma) {
  if (IS_FAST) return advected_value(w, sigma, blend_of(w, sigma));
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

FOLDABLE Pass advec_mom_flow_pass(Variant variant) {
  const Axis axis = axis_in(variant);
  return LITERAL(Pass){ON_NODES,
                       {{NEW(VELOCITIES), reach_along(axis, -1, 2, 0, 0)},
                        {SET_OF(NODE_MASS_BEFORE), reach_along(axis, 0, 1, 0, 0)},
                        {SET_OF(NODE_FLUX), HERE_ONLY}},
                       FLOWS,
                       EXACT_OR_FAST(6, 0) + (heats(variant) ? 0 : 2)};
}

KERNEL_INLINE void advec_mom_flow_site(const StepConstants *step, const Site *at, Variant variant) {
  const real flux = get(at, NODE_FLUX, 0, 0);
  const mask forward = at_most(splat(0), flux);
  Velocity advected;
  WITH_FLOW(forward, advect_velocity, step, at, axis_in(variant), &advected);
  put(at, XVEL_FLOW, heats(variant) ? advected.u : advected.u * flux);
  put(at, YVEL_FLOW, heats(variant) ? advected.v : advected.v * flux);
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
  if (!heats(variant)) {
    return LITERAL(Mixture){over(balance(own * old_mass, in, out), mass), splat(0)};
  }
  const real inflow = get_along(at, NODE_FLUX, axis, -1, 0), outflow = get(at, NODE_FLUX, 0, 0);
  if (IS_FAST) { // the same, in terms of the old velocity
    const real gain_in = inflow * (in - own), gain_out = outflow * (out - own);
    const real gain = gain_in - gain_out, change = over(gain, mass);
    return LITERAL(Mixture){own + change,
                            gain_in * (in - own) - gain_out * (out - own) - gain * change};
  }
  const real after = over(own * old_mass + in * inflow - out * outflow, mass);
  return LITERAL(Mixture){after, old_mass * squared(own - after) + inflow * squared(in - after) -
                                     outflow * squared(out - after)};
}

FOLDABLE Pass advec_mom_update_pass(Variant variant) {
  const FieldSet heat = heats(variant) ? SET_OF(HEAT) : 0;
  const bool is_first = variant & FIRST_SWEEP;
  return LITERAL(Pass){
      ON_NODES,
      {{NEW(VELOCITIES) | NODE_MASSES | (is_first ? 0 : heat), HERE_ONLY},
       {FLOWS | (heat ? SET_OF(NODE_FLUX) : 0), reach_along(axis_in(variant), -1, 0, 0, 0)}},
      NEW(VELOCITIES) | heat,
      heat ? EXACT_OR_FAST(35, 26) + (is_first ? 0 : 2) : EXACT_OR_FAST(8, 9)};
}

KERNEL_INLINE void advec_mom_update_site(UNUSED const StepConstants *step, const Site *at,
                                         Variant variant) {
  const Divisor mass = divisor(get(at, NODE_MASS_AFTER, 0, 0));
  const Mixture u = mixture(at, variant, NEW_XVEL, XVEL_FLOW, mass);
  const Mixture v = mixture(at, variant, NEW_YVEL, YVEL_FLOW, mass);
  if (heats(variant)) add_heat(at, sweep_in(variant), u.loss + v.loss, mass);
  const Velocity velocity = {u.velocity, v.velocity};
  put_new_velocity(at, velocity);
}
