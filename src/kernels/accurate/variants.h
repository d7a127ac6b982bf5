// The variants that each pass of the accurate scheme is compiled in. It always heats.
#pragma once

#include "kernels/pass.h"

// clang-format off
#define BY_GEOMETRY(DO, ...) \
  DO(, AXISYMMETRIC, 0, __VA_ARGS__) \
  DO(_about_axis, AXISYMMETRIC, AXISYMMETRIC, __VA_ARGS__)
#define BY_FORCING_AND_GEOMETRY(DO, ...) \
  DO(, FORCED | AXISYMMETRIC, 0, __VA_ARGS__) \
  DO(_forced, FORCED | AXISYMMETRIC, FORCED, __VA_ARGS__) \
  DO(_about_axis, FORCED | AXISYMMETRIC, AXISYMMETRIC, __VA_ARGS__) \
  DO(_forced_about_axis, FORCED | AXISYMMETRIC, FORCED | AXISYMMETRIC, __VA_ARGS__)
#define BY_FIRST_SWEEP(DO, ...) \
  FIRST_SWEEPS(DO, , 0, 0, __VA_ARGS__)
#define BY_HEATED_SWEEP(DO, ...) \
  SWEEPS(DO, , HEATS, HEATS, __VA_ARGS__)
#define BY_SWEEP_AND_GEOMETRY(DO, ...) \
  SWEEPS(DO, , HEATS | AXISYMMETRIC, HEATS, __VA_ARGS__) \
  SWEEPS(DO, _about_axis, HEATS | AXISYMMETRIC, HEATS | AXISYMMETRIC, __VA_ARGS__)

// An axis changes advec_cell only along y.
#define CELL_SWEEPS(DO, suffix, choice, value, ...) \
  SWEEPS_ALONG(DO, _x, 0, suffix, choice, value, __VA_ARGS__) \
  SWEEPS_ALONG(DO, _y, ALONG_Y, suffix, AXISYMMETRIC | (choice), value, __VA_ARGS__) \
  SWEEPS_ALONG(DO, _radial, ALONG_Y | AXISYMMETRIC, suffix, AXISYMMETRIC | (choice), value, __VA_ARGS__)
#define BY_CELL_SWEEP(DO, ...) \
  CELL_SWEEPS(DO, , 0, 0, __VA_ARGS__)
#define BY_CELL_SWEEP_AND_INFLOW(DO, ...) \
  CELL_SWEEPS(DO, , FED, 0, __VA_ARGS__) \
  CELL_SWEEPS(DO, _fed, FED, FED, __VA_ARGS__)

#define ideal_gas_state_variants   ONE_VARIANT
#define viscosity_variants         BY_GEOMETRY
#define pdv_predictor_variants     ONE_VARIANT
#define accelerate_variants        BY_FORCING_AND_GEOMETRY
#define flux_calc_x_variants       BY_FIRST_SWEEP
#define flux_calc_y_variants       BY_FIRST_SWEEP
#define pdv_corrector_variants     BY_GEOMETRY
#define advec_cell_flux_variants   BY_CELL_SWEEP_AND_INFLOW
#define advec_cell_update_variants BY_CELL_SWEEP
#define advec_mom_mass_variants    BY_SWEEP_AND_GEOMETRY
#define advec_mom_flow_variants    BY_HEATED_SWEEP
#define advec_mom_update_variants  BY_HEATED_SWEEP
#define advec_mom_heating_variants WHEN_HEATED

// Of the loops that run several passes: all of advec_mom's on a CPU, and a whole step's on a GPU.
#define advec_mom_variants BY_SWEEP_AND_GEOMETRY
#define step_variants(DO, ...) \
  FIRST_SWEEPS(DO, , HEATS | AXISYMMETRIC, HEATS, __VA_ARGS__) \
  FIRST_SWEEPS(DO, _about_axis, HEATS | AXISYMMETRIC, HEATS | AXISYMMETRIC, __VA_ARGS__)
// clang-format on

// The options that matter only near a side.
#define AT_ANY_SIDE (FORCED | FED)
