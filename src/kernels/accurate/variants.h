// The variants that each pass of the accurate scheme is compiled in. It always heats.
#pragma once

#include "kernels/pass.h"

// clang-format off
#define BY_FIRST_SWEEP(DO, ...) FIRST_SWEEPS(DO, , HEATS, HEATS, __VA_ARGS__)
#define BY_HEATED_SWEEP(DO, ...) SWEEPS(DO, , HEATS, HEATS, __VA_ARGS__)
#define BY_SWEEP_AND_INFLOW(DO, ...) \
  SWEEPS(DO, , FED, 0, __VA_ARGS__) \
  SWEEPS(DO, _fed, FED, FED, __VA_ARGS__)

#define ideal_gas_state_variants   ONE_VARIANT
#define viscosity_variants         ONE_VARIANT
#define pdv_predictor_variants     ONE_VARIANT
#define accelerate_variants        BY_FORCING
#define flux_calc_x_variants       BY_FIRST_SWEEP
#define flux_calc_y_variants       BY_FIRST_SWEEP
#define pdv_corrector_variants     ONE_VARIANT
#define advec_cell_flux_variants   BY_SWEEP_AND_INFLOW
#define advec_cell_update_variants BY_SWEEP
#define advec_mom_mass_variants    BY_SWEEP
#define advec_mom_flow_variants    BY_HEATED_SWEEP
#define advec_mom_update_variants  BY_HEATED_SWEEP
#define advec_mom_heating_variants WHEN_HEATED

// Of the loops that run several passes: all of advec_mom's on a CPU, and a whole step's on a GPU.
#define advec_mom_variants BY_HEATED_SWEEP
#define step_variants      BY_FIRST_SWEEP
// clang-format on

// The options that matter only near a side.
#define AT_ANY_SIDE (FORCED | FED)
