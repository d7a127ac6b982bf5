// The accurate scheme's formulas. Volumes are fractions of a cell, and masses are in the same
// units. No formula has a floor with a unit, and each gives a mirror image the same bits:
// neighbours are summed in pairs, and what flows out is taken from what flows in before either is
// added.
#pragma once

#include "kernels/accurate/accelerate.h"
#include "kernels/accurate/advec_cell.h"
#include "kernels/accurate/advec_mom.h"
#include "kernels/accurate/calc_dt.h"
#include "kernels/accurate/dt_sieve.h"
#include "kernels/accurate/flux_calc.h"
#include "kernels/accurate/heating.h"
#include "kernels/accurate/ideal_gas.h"
#include "kernels/accurate/pdv.h"
#include "kernels/accurate/predictor.h"
#include "kernels/accurate/variants.h"
#include "kernels/accurate/viscosity.h"

// clang-format off
#define LAGRANGIAN_PASSES(ROW) \
  ROW(ideal_gas_state,   REGION_IDEAL_GAS) \
  ROW(viscosity,         REGION_VISCOSITY) \
  ROW(pdv_predictor,     REGION_PDV) \
  ROW(accelerate,        REGION_ACCELERATE) \
  ROW(flux_calc_x,       REGION_FLUX_CALC) \
  ROW(flux_calc_y,       REGION_FLUX_CALC) \
  ROW(pdv_corrector,     REGION_PDV)
// clang-format on
