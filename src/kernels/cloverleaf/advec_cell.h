// The remap of density and energy along one axis. First every face gets its fluxes, from the values
// that the limiter reconstructs in the donor cell; then every cell is updated:
//
//   M = F·ρ(face)        m′ = m + M(in) − M(out)
//   E = M·e(face)        e′ = (m·e + E(in) − E(out)) / m′
#pragma once

#include "kernels/cloverleaf/limiter.h"
#include "kernels/gas.h"

// The third-order slope.
KERNEL_INLINE real blend_of(Slopes a, real sigma) {
  return (1.0 / 6) * ((1 + sigma) * magnitude(a.up) + (2 - sigma) * magnitude(a.down));
}

KERNEL_INLINE void put_cell_fluxes(const StepConstants *step, const Site *at, Variant variant,
                                   Flow flow) {
  const Axis axis = axis_in(variant);
  const real flux = get(at, volume_flux(axis), 0, 0);
  const Slopes density = slopes_at(at, NEW_DENSITY, axis, -1, flow);
  const Slopes energy = slopes_at(at, NEW_ENERGY, axis, -1, flow);

  real mass = flux * density.donor, specific_energy = energy.donor;
  if (may_need(either(has_slope(density), has_slope(energy)))) {
    const real volume =
        by_flow(flow, volume_before(step, at, variant, -1), volume_before(step, at, variant, 0));
    const real sigma = quotient(magnitude(flux), volume);
    mass = flux * advected_value(density, sigma, blend_of(density, sigma));
    const real mass_fraction = quotient(magnitude(mass), density.donor * volume);
    specific_energy = advected_value(energy, mass_fraction, blend_of(energy, sigma));
  }
  put(at, mass_flux(axis), mass);
  put(at, ENERGY_FLUX, mass * specific_energy);
}

FOLDABLE Pass advec_cell_flux_pass(Variant variant) {
  return cell_flux_stencils(variant, 8);
}

KERNEL_INLINE void advec_cell_flux_site(const StepConstants *step, const Site *at,
                                        Variant variant) {
  const mask forward = is_positive(get(at, volume_flux(axis_in(variant)), 0, 0));
  WITH_FLOW(forward, put_cell_fluxes, step, at, variant);
}

// `amount`, plus what comes in through the cell's lower face, less what leaves through its upper.
KERNEL_INLINE real after_flow(const Site *at, real amount, Field flux, Axis axis) {
  return amount + get(at, flux, 0, 0) - get_along(at, flux, axis, 1, 0);
}

FOLDABLE Pass advec_cell_update_pass(Variant variant) {
  return cell_update_stencils(variant, variant & FIRST_SWEEP ? 14 : 12);
}

KERNEL_INLINE void advec_cell_update_site(const StepConstants *step, const Site *at,
                                          Variant variant) {
  const Axis axis = axis_in(variant);
  const Gas old = new_gas_at(at);
  const real volume = volume_before(step, at, variant, 0), old_mass = old.density * volume;
  const real mass = after_flow(at, old_mass, mass_flux(axis), axis);
  const real density = quotient(mass, after_flow(at, volume, volume_flux(axis), axis));
  const real energy = quotient(after_flow(at, old.energy * old_mass, ENERGY_FLUX, axis), mass);
  put_new_gas(at, LITERAL(Gas){density, energy});
}
