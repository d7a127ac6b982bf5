// The kernels of backend.h, for a back end that can run any list of passes over whole fields.
#pragma once

#include "kernels/passes.h"

// The back end supplies this.
static void run_passes(const Patch *patch, Passes passes, Variant variant, double dt);

static void call_from(const Patch *patch, int pass, Variant variant, double dt) {
  run_passes(patch, rest_of_call(pass), options_of(patch) | variant, dt);
}

static void listed_ideal_gas(const Patch *patch, Phase phase) {
  call_from(patch, phase == PREDICTOR ? PASS(ideal_gas_state) : PASS(ideal_gas_half_step), 0, 0);
}
static void listed_viscosity(const Patch *patch) {
  call_from(patch, PASS(viscosity), 0, 0);
}
static void listed_pdv(const Patch *patch, Phase phase, double dt) {
  call_from(patch, phase == PREDICTOR ? PASS(pdv_predictor) : PASS(pdv_corrector), 0, dt);
}
static void listed_accelerate(const Patch *patch, double dt) {
  call_from(patch, PASS(accelerate), 0, dt);
}
static void listed_flux_calc(const Patch *patch, double dt, Axis first_sweep) {
  call_from(patch, PASS(flux_calc_x), along(sweep_of(first_sweep, true)), dt);
}
static void listed_advec_cell(const Patch *patch, Sweep sweep) {
  call_from(patch, PASS(advec_cell_flux), along(sweep), 0);
}
static void listed_advec_mom(const Patch *patch, Sweep sweep) {
  call_from(patch, PASS(advec_mom_mass), along(sweep), 0);
}
static void listed_reset_field(const Patch *patch) {
  call_from(patch, PASS(reset_field_cell), 0, 0);
}
static void listed_stresses(const Patch *patch) {
  call_from(patch, PASS(stresses), 0, 0);
}

// In the order of the table, with the back end's own calc_dt.
#define LISTED_KERNELS(calc_dt)                                                                    \
  listed_ideal_gas, listed_viscosity, calc_dt, listed_pdv, listed_accelerate, listed_flux_calc,    \
      listed_advec_cell, listed_advec_mom, listed_reset_field, listed_stresses
