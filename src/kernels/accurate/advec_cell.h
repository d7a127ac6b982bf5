// The remap of density and energy along one axis. First every face gets its fluxes, from the values
// that the limiter reconstructs in the donor cell; then every cell is updated:
//
//   M = F·ρ(face)        m′ = m + (M(in) − M(out))
//   E = M·e(face)        e′ = e + ((E(in) − E(out)) − e·(M(in) − M(out))) / m′
//
// In a sweep away from an axis, masses and their fluxes are also weighted by their radii.
#pragma once

#include "kernels/accurate/inflow.h"
#include "kernels/accurate/limiter.h"
#include "kernels/radii.h"

FOLDABLE bool is_radial(Variant variant) {
  return variant & AXISYMMETRIC && axis_in(variant) == Y;
}

KERNEL_INLINE void find_crossing(const StepConstants *step, const Site *at, Variant variant,
                                 Crossing *crossing, Flow flow) {
  const Axis axis = axis_in(variant);
  const real flux = get(at, volume_flux(axis), 0, 0);
  const Slopes density = slopes_at(at, NEW_DENSITY, axis, -1, flow);
  const Slopes energy = slopes_at(at, NEW_ENERGY, axis, -1, flow);

  crossing->mass = flux * density.donor, crossing->energy = energy.donor;
  if (!is_radial(variant) && !may_need(either(density.changes, energy.changes))) return;

  const real radius =
      by_flow(flow, cell_radius(step, at, variant, -1), cell_radius(step, at, variant, 0));
  const real weight = is_radial(variant) ? density.donor * radius : density.donor;
  const real volume = by_flow(flow, volume_before(at, variant, -1), volume_before(at, variant, 0));
  // One division gives the fractions that leave, by volume and by mass.
  const real share = quotient(magnitude(flux), weight * volume), sigma = share * weight;
  real face_weight = advected_value(density, sigma, sigma);
  // The middle of what flows lies towards the face.
  if (is_radial(variant))
    face_weight *= radius + by_flow(flow, splat(0.5), splat(-0.5)) * (1 - sigma);
  crossing->mass = flux * face_weight;
  crossing->energy = advected_value(energy, share * face_weight, sigma);
}

FOLDABLE Pass advec_cell_flux_pass(Variant variant) {
  return cell_flux_stencils(variant, !is_radial(variant) ? 2 : variant & FIRST_SWEEP ? 37 : 33);
}

KERNEL_INLINE void advec_cell_flux_site(const StepConstants *step, const Site *at,
                                        Variant variant) {
  const Axis axis = axis_in(variant);
  const mask forward = is_positive(get(at, volume_flux(axis), 0, 0));
  Crossing crossing;
  WITH_FLOW(forward, find_crossing, step, at, variant, &crossing);
  if (variant & FED) crossing = fed_crossing(step, at, axis, crossing);
  put(at, mass_flux(axis), crossing.mass);
  put(at, ENERGY_FLUX, crossing.mass * crossing.energy);
}

// What comes in through the cell's lower face, less what leaves through its upper.
KERNEL_INLINE real net_inflow(const StepConstants *step, const Site *at, Variant variant,
                              Field flux) {
  const real net = get(at, flux, 0, 0) - get_along(at, flux, axis_in(variant), 1, 0);
  return is_radial(variant) ? net * reciprocal(cell_radius(step, at, variant, 0)) : net;
}

FOLDABLE Pass advec_cell_update_pass(Variant variant) {
  return cell_update_stencils(variant,
                              (variant & FIRST_SWEEP ? 13 : 10) + (is_radial(variant) ? 2 : 0));
}

KERNEL_INLINE void advec_cell_update_site(const StepConstants *step, const Site *at,
                                          Variant variant) {
  const Gas old = new_gas_at(at);
  const real gain = net_inflow(step, at, variant, mass_flux(axis_in(variant)));
  const real mass = old.density * volume_before(at, variant, 0) + gain;
  const real heat = net_inflow(step, at, variant, ENERGY_FLUX) - old.energy * gain;
  // After the second sweep the volume is 1.
  const real density =
      variant & FIRST_SWEEP ? quotient(mass, volume_after(at, variant, 0, 0)) : mass;
  put_new_gas(at, LITERAL(Gas){density, old.energy + quotient(heat, mass)});
}
