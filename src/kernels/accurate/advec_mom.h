// The remap of both velocities along one axis. On the staggered grid each node has a control volume
// of its own, between the centres of the four cells around it. First come those volumes' masses m
// and mass fluxes N, then the velocities that flow, then the nodes' own. With a and b the
// velocities that flow in and out, less the node's:
//
//   w′ = w + d        d = (N(in)·a − N(out)·b) / m′
//
// That loses kinetic energy, which becomes heat (DeBar's correction, in a form with no
// cancellation):
//
//   loss = N(in)·a² − N(out)·b² − m′·d²
//
// HEAT is the sum of the losses after the first sweep, and after the second that over m′. Only the
// fast arithmetic can do without it.
#pragma once

#include "kernels/accurate/limiter.h"
#include "kernels/radii.h"

KERNEL_INLINE real cell_mass(const Site *at, Variant variant, int di, int dj) {
  const real volume =
      axis_in(variant) == X ? volume_after(at, variant, di, dj) : volume_after(at, variant, dj, di);
  return get(at, NEW_DENSITY, di, dj) * volume;
}

// A node has a quarter of four cells, but only ratios matter, so it takes them whole.
KERNEL_INLINE real node_share(const StepConstants *step, const Site *at, Variant variant,
                              Around a) {
  if (variant & AXISYMMETRIC) return by_radius(step, at, variant, a.se + a.sw, a.ne + a.nw);
  return (a.se + a.ne) + (a.sw + a.nw);
}

// The mass that flows from the node `n` along the axis to the next. Along y the cells' fluxes have
// their radii already.
KERNEL_INLINE real node_flux(const StepConstants *step, const Site *at, Variant variant, int n) {
  if (axis_in(variant) == Y) {
    const Around m = {get(at, YMASS_FLUX, 0, n + 1), get(at, YMASS_FLUX, -1, n + 1),
                      get(at, YMASS_FLUX, 0, n), get(at, YMASS_FLUX, -1, n)};
    return sum_around(m);
  }
  const Around m = {get(at, XMASS_FLUX, n + 1, 0), get(at, XMASS_FLUX, n, 0),
                    get(at, XMASS_FLUX, n + 1, -1), get(at, XMASS_FLUX, n, -1)};
  return node_share(step, at, variant, m);
}

KERNEL_INLINE void put_node_masses(const StepConstants *step, const Site *at, Variant variant,
                                   real inflow, real outflow) {
  const Around cells = {cell_mass(at, variant, 0, 0), cell_mass(at, variant, -1, 0),
                        cell_mass(at, variant, 0, -1), cell_mass(at, variant, -1, -1)};
  const real mass = node_share(step, at, variant, cells);
  put(at, NODE_MASS_BEFORE, mass + (outflow - inflow));
  put(at, NODE_MASS_AFTER, mass);
}

FOLDABLE Pass advec_mom_mass_pass(Variant variant) {
  return node_mass_stencils(variant,
                            (variant & FIRST_SWEEP ? 22 : 14) + (!(variant & AXISYMMETRIC) ? 0
                                                                 : axis_in(variant) == X   ? 7
                                                                                           : 2));
}

KERNEL_INLINE void advec_mom_mass_site(const StepConstants *step, const Site *at, Variant variant) {
  const real outflow = node_flux(step, at, variant, 0);
  put_node_masses(step, at, variant, node_flux(step, at, variant, -1), outflow);
  put(at, NODE_FLUX, outflow);
}

KERNEL_INLINE void advect_velocity(const Site *at, Axis axis, Velocity *advected, Flow flow) {
  const Slopes u = slopes_at(at, NEW_XVEL, axis, 0, flow);
  const Slopes v = slopes_at(at, NEW_YVEL, axis, 0, flow);

  advected->u = u.donor, advected->v = v.donor;
  if (may_need(either(u.changes, v.changes))) {
    const real mass =
        by_flow(flow, get(at, NODE_MASS_BEFORE, 0, 0), get_along(at, NODE_MASS_BEFORE, axis, 1, 0));
    const real sigma = quotient(magnitude(get(at, NODE_FLUX, 0, 0)), mass);
    advected->u = advected_value(u, sigma, sigma);
    advected->v = advected_value(v, sigma, sigma);
  }
}

FOLDABLE Pass advec_mom_flow_pass(Variant variant) {
  return node_flow_stencils(variant, variant & HEATS ? 0 : 2);
}

KERNEL_INLINE void advec_mom_flow_site(UNUSED const StepConstants *step, const Site *at,
                                       Variant variant) {
  const real flux = get(at, NODE_FLUX, 0, 0);
  const mask forward = at_most(splat(0), flux);
  Velocity advected;
  WITH_FLOW(forward, advect_velocity, at, axis_in(variant), &advected);
  put(at, XVEL_FLOW, variant & HEATS ? advected.u : advected.u * flux);
  put(at, YVEL_FLOW, variant & HEATS ? advected.v : advected.v * flux);
}

// One component of a node's velocity after the sweep, and what it has lost.
typedef struct {
  real velocity, loss;
} Mixture;

KERNEL_INLINE Mixture mixture(const Site *at, Variant variant, Field velocity, Field flow,
                              real per_mass) {
  const Axis axis = axis_in(variant);
  const real own = get(at, velocity, 0, 0), old_mass = get(at, NODE_MASS_BEFORE, 0, 0);
  const real in = get_along(at, flow, axis, -1, 0), out = get(at, flow, 0, 0);
  if (!(variant & HEATS))
    return LITERAL(Mixture){(own * old_mass + (in - out)) * per_mass, splat(0)};

  const real a = in - own, gain_in = get_along(at, NODE_FLUX, axis, -1, 0) * a;
  const real b = out - own, gain_out = get(at, NODE_FLUX, 0, 0) * b;
  const real gain = gain_in - gain_out, change = gain * per_mass;
  return LITERAL(Mixture){own + change, gain_in * a - gain_out * b - gain * change};
}

FOLDABLE Pass advec_mom_update_pass(Variant variant) {
  return node_update_stencils(variant, !(variant & HEATS) ? 9 : variant & FIRST_SWEEP ? 26 : 28);
}

KERNEL_INLINE void advec_mom_update_site(UNUSED const StepConstants *step, const Site *at,
                                         Variant variant) {
  const real per_mass = reciprocal(get(at, NODE_MASS_AFTER, 0, 0));
  const Mixture u = mixture(at, variant, NEW_XVEL, XVEL_FLOW, per_mass);
  const Mixture v = mixture(at, variant, NEW_YVEL, YVEL_FLOW, per_mass);
  if (variant & HEATS) {
    const real loss = u.loss + v.loss;
    put(at, HEAT, variant & FIRST_SWEEP ? loss : (get(at, HEAT, 0, 0) + loss) * per_mass);
  }
  put_new_velocity(at, LITERAL(Velocity){u.velocity, v.velocity});
}

// A cell's energy, with its share of the heat at its corners.
KERNEL_INLINE real heated_energy(const Site *at) {
  const Sides heat = side_sums(at, HEAT);
  return get(at, NEW_ENERGY, 0, 0) + 0.125 * (heat.bottom + heat.top);
}
