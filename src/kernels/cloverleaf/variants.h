// The variants that each pass of CloverLeaf's scheme is compiled in, in either arithmetic.
#pragma once

#include "kernels/pass.h"

// clang-format off
#define BY_SWEEP_AND_HEAT(DO, ...) \
  SWEEPS(DO, , HEATS, 0, __VA_ARGS__) \
  SWEEPS(DO, _with_heat, HEATS, HEATS, __VA_ARGS__)

#define ideal_gas_state_variants   ONE_VARIANT
#define viscosity_variants         ONE_VARIANT
#define pdv_predictor_variants     ONE_VARIANT
#define accelerate_variants        BY_FORCING
#define flux_calc_x_variants       ONE_VARIANT
#define flux_calc_y_variants       ONE_VARIANT
#define pdv_corrector_variants     ONE_VARIANT
#define advec_cell_flux_variants   BY_SWEEP
#define advec_cell_update_variants BY_SWEEP
#define advec_mom_mass_variants    BY_SWEEP
#define advec_mom_flow_variants    BY_SWEEP_AND_HEAT
#define advec_mom_update_variants  BY_SWEEP_AND_HEAT
#define advec_mom_heating_variants WHEN_HEATED

// Of the loops that run several passes: all of advec_mom's on a CPU, and a whole step's on a GPU.
#define advec_mom_variants BY_SWEEP_AND_HEAT
#define step_variants(DO, ...) \
  FIRST_SWEEPS(DO, , HEATS, 0, __VA_ARGS__) \
  FIRST_SWEEPS(DO, _with_heat, HEATS, HEATS, __VA_ARGS__)
// clang-format on

// The options that matter only near a side.
#define AT_ANY_SIDE FORCED
