// The remap of density and energy along one axis. First every face gets its fluxes, from the values
// that the limiter reconstructs in the donor cell; then every cell is updated:
//
//   M = F·ρ(face)        m′ = m + (M(in) − M(out))
//   E = M·e(face)        e′ = e + ((E(in) − E(out)) − e·(M(in) − M(out))) / m′
#pragma once

#include "kernels/accurate/inflow.h"
#include "kernels/accurate/limiter.h"

KERNEL_INLINE void find_crossing(const Site *at, Variant variant, Crossing *crossing, Flow flow) {
  const Axis axis = axis_in(variant);
  const real flux = get(at, volume_flux(axis), 0, 0);
  const Slopes density = slopes_at(at, NEW_DENSITY, axis, -1, flow);
  const Slopes energy = slopes_at(at, NEW_ENERGY, axis, -1, flow);

  crossing->mass = flux * density.donor, crossing->energy = energy.donor;
  if (may_need(either(density.changes, energy.changes))) {
    const real volume =
        by_flow(flow, volume_before(at, variant, -1), volume_before(at, variant, 0));
    // One division gives the fractions that leave, by volume and by mass.
    const real share = quotient(magnitude(flux), density.donor * volume);
    const real sigma = share * density.donor;
    const real face_density = advected_value(density, sigma, sigma);
    crossing->mass = flux * face_density;
    crossing->energy = advected_value(energy, share * face_density, sigma);
  }
}

FOLDABLE Pass advec_cell_flux_pass(Variant variant) {
  return cell_flux_stencils(variant, 2);
}

KERNEL_INLINE void advec_cell_flux_site(const StepConstants *step, const Site *at,
                                        Variant variant) {
  const Axis axis = axis_in(variant);
  const mask forward = is_positive(get(at, volume_flux(axis), 0, 0));
  Crossing crossing;
  WITH_FLOW(forward, find_crossing, at, variant, &crossing);
  if (variant & FED) crossing = fed_crossing(step, at, axis, crossing);
  put(at, mass_flux(axis), crossing.mass);
  put(at, ENERGY_FLUX, crossing.mass * crossing.energy);
}

// What comes in through the cell's lower face, less what leaves through its upper.
KERNEL_INLINE real net_inflow(const Site *at, Field flux, Axis axis) {
  return get(at, flux, 0, 0) - get_along(at, flux, axis, 1, 0);
}

FOLDABLE Pass advec_cell_update_pass(Variant variant) {
  return cell_update_stencils(variant, variant & FIRST_SWEEP ? 13 : 10);
}

KERNEL_INLINE void advec_cell_update_site(UNUSED const StepConstants *step, const Site *at,
                                          Variant variant) {
  const Axis axis = axis_in(variant);
  const Gas old = new_gas_at(at);
  const real gain = net_inflow(at, mass_flux(axis), axis);
  const real mass = old.density * volume_before(at, variant, 0) + gain;
  const real heat = net_inflow(at, ENERGY_FLUX, axis) - old.energy * gain;
  // After the second sweep the volume is 1.
  const real density =
      variant & FIRST_SWEEP ? quotient(mass, volume_after(at, variant, 0, 0)) : mass;
  put_new_gas(at, LITERAL(Gas){density, old.energy + quotient(heat, mass)});
}
