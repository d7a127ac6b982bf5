// The remap of density and energy along one axis. First every face gets its fluxes, from the values
// that the limiter reconstructs in the donor cell; then every cell is updated:
//
//   M = F·ρ(face)        m′ = m + M(in) − M(out)
//   E = M·e(face)        e′ = (m·e + E(in) − E(out)) / m′
#pragma once

#include "kernels/cloverleaf/ideal_gas.h"
#include "kernels/cloverleaf/remap.h"

KERNEL_INLINE void cell_fluxes(const StepConstants *step, const Site *at, Sweep sweep, Flow flow) {
  const real flux = get(at, volume_flux(sweep.axis), 0, 0);
  const Slopes density = slopes_at(at, NEW_DENSITY, sweep.axis, -1, flow);
  const Slopes energy = slopes_at(at, NEW_ENERGY, sweep.axis, -1, flow);

  real mass = flux * density.donor, specific_energy = energy.donor;
  if (may_need(either(density.has_slope, energy.has_slope))) {
    const real volume =
        by_flow(flow, volume_before(step, at, sweep, -1), volume_before(step, at, sweep, 0));
    // One division serves both of the fast arithmetic's fractions.
    const real share = quotient(magnitude(flux), IS_FAST ? density.donor * volume : volume);
    const real sigma = IS_FAST ? share * density.donor : share;
    const real face_density = advected_value(density, sigma, blend_of(density, sigma));
    mass = flux * face_density;
    const real mass_fraction =
        IS_FAST ? share * face_density : quotient(magnitude(mass), density.donor * volume);
    specific_energy = advected_value(energy, mass_fraction, blend_of(energy, sigma));
  }
  put(at, mass_flux(sweep.axis), mass);
  put(at, ENERGY_FLUX, mass * specific_energy);
}

// What crosses a face.
FOLDABLE FieldSet cell_fluxes_along(Axis axis) {
  return SET_OF(mass_flux(axis)) | SET_OF(ENERGY_FLUX);
}

FOLDABLE Pass advec_cell_flux_pass(Variant variant) {
  const Axis axis = axis_in(variant);
  return LITERAL(Pass){faces_along(axis),
                       {{NEW(CELL_STATE), reach_along(axis, -2, 1, 0, 0)},
                        {SET_OF(volume_flux(axis)), reach_along(axis, -1, 1, 0, 0)},
                        {cross_flux(sweep_in(variant)), reach_along(axis, -1, 0, 0, 1)}},
                       cell_fluxes_along(axis),
                       EXACT_OR_FAST(8, 2)};
}

KERNEL_INLINE void advec_cell_flux_site(const StepConstants *step, const Site *at,
                                        Variant variant) {
  const Sweep sweep = sweep_in(variant);
  const mask forward = is_positive(get(at, volume_flux(sweep.axis), 0, 0));
  WITH_FLOW(forward, cell_fluxes, step, at, sweep);
}

// `amount`, plus what comes in through the cell's lower face, less what leaves through its upper.
KERNEL_INLINE real after_flow(const Site *at, real amount, Field flux, Axis axis) {
  return balance(amount, get(at, flux, 0, 0), get_along(at, flux, axis, 1, 0));
}

KERNEL_INLINE real net_inflow(const Site *at, Field flux, Axis axis) {
  return get(at, flux, 0, 0) - get_along(at, flux, axis, 1, 0);
}

// A quantity for each unit of mass, such as the energy, once `flux` has brought some in.
KERNEL_INLINE real mixed(const Site *at, Axis axis, real old, Field flux, real old_mass,
                         real mass) {
  if (!IS_FAST) return quotient(after_flow(at, old * old_mass, flux, axis), mass);
  return old +
         quotient(net_inflow(at, flux, axis) - old * net_inflow(at, mass_flux(axis), axis), mass);
}

FOLDABLE Pass advec_cell_update_pass(Variant variant) {
  const Axis axis = axis_in(variant);
  return LITERAL(Pass){
      ON_CELLS,
      {{NEW(CELL_STATE), HERE_ONLY},
       {SET_OF(volume_flux(axis)) | cell_fluxes_along(axis), reach_along(axis, 0, 1, 0, 0)},
       {cross_flux(sweep_in(variant)), reach_along(axis, 0, 0, 0, 1)}},
      NEW(CELL_STATE),
      variant & FIRST_SWEEP ? EXACT_OR_FAST(14, 13) : EXACT_OR_FAST(12, 10)};
}

KERNEL_INLINE void advec_cell_update_site(const StepConstants *step, const Site *at,
                                          Variant variant) {
  const Axis axis = axis_in(variant);
  const Gas old = new_gas_at(at);
  const real volume = volume_before(step, at, sweep_in(variant), 0);
  const real old_mass = old.density * volume;
  const real mass = after_flow(at, old_mass, mass_flux(axis), axis);
  const real new_volume = IS_FAST ? volume_after(step, at, sweep_in(variant), 0, 0)
                                  : after_flow(at, volume, volume_flux(axis), axis);
  put_new_gas(at,
              LITERAL(Gas){IS_FAST && !(variant & FIRST_SWEEP) ? mass : quotient(mass, new_volume),
                           mixed(at, axis, old.energy, ENERGY_FLUX, old_mass, mass)});
}
