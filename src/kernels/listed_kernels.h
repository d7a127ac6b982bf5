// The kernels of backend.h, for a back end that can run any list of passes over whole fields.
#pragma once

#include "kernels/passes.h"

// The back end supplies this.
static void run_passes(const Patch *patch, Passes passes, Variant variant, double dt);

static void call(const Patch *patch, Region kernel, int nth, Variant variant, double dt) {
  run_passes(patch, passes_of(kernel, nth), options_of(patch) | variant, dt);
}

static void listed_ideal_gas(const Patch *patch, Phase phase) {
  call(patch, REGION_IDEAL_GAS, phase, 0, 0);
}
static void listed_viscosity(const Patch *patch) {
  call(patch, REGION_VISCOSITY, 0, 0, 0);
}
static void listed_pdv(const Patch *patch, Phase phase, double dt) {
  call(patch, REGION_PDV, phase, 0, dt);
}
static void listed_accelerate(const Patch *patch, double dt) {
  call(patch, REGION_ACCELERATE, 0, 0, dt);
}
static void listed_flux_calc(const Patch *patch, double dt, Axis first_sweep) {
  call(patch, REGION_FLUX_CALC, 0, along(sweep_of(first_sweep, true)), dt);
}
static void listed_advec_cell(const Patch *patch, double dt, Sweep sweep) {
  call(patch, REGION_ADVEC_CELL, 0, along(sweep), dt);
}
static void listed_advec_mom(const Patch *patch, Sweep sweep) {
  call(patch, REGION_ADVEC_MOM, 0, along(sweep), 0);
}
static void listed_reset_field(const Patch *patch) {
  call(patch, REGION_RESET_FIELD, 0, 0, 0);
}
static void listed_p_and_q(const Patch *patch) {
  call(patch, REGION_FILES, 0, 0, 0);
}

// In the order of the table, with the back end's own calc_dt.
#define LISTED_KERNELS(calc_dt)                                                                    \
  listed_ideal_gas, listed_viscosity, calc_dt, listed_pdv, listed_accelerate, listed_flux_calc,    \
      listed_advec_cell, listed_advec_mom, listed_reset_field, listed_p_and_q
