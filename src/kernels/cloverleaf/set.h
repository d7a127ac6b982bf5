// CloverLeaf 1.3's formulas, which round just as it does. Its published answers depend on that, so
// the order of every operation in this folder is part of the method.
#pragma once

#include "kernels/cloverleaf/accelerate.h"
#include "kernels/cloverleaf/advec_cell.h"
#include "kernels/cloverleaf/advec_mom.h"
#include "kernels/cloverleaf/calc_dt.h"
#include "kernels/cloverleaf/dt_sieve.h"
#include "kernels/cloverleaf/flux_calc.h"
#include "kernels/cloverleaf/ideal_gas.h"
#include "kernels/cloverleaf/pdv.h"
#include "kernels/cloverleaf/variants.h"
#include "kernels/cloverleaf/viscosity.h"

// clang-format off
#define LAGRANGIAN_PASSES(ROW) \
  ROW(ideal_gas_state,     REGION_IDEAL_GAS) \
  ROW(viscosity,           REGION_VISCOSITY) \
  ROW(pdv_predictor,       REGION_PDV) \
  ROW(ideal_gas_half_step, REGION_IDEAL_GAS) \
  ROW(accelerate,          REGION_ACCELERATE) \
  ROW(flux_calc_x,         REGION_FLUX_CALC) \
  ROW(flux_calc_y,         REGION_FLUX_CALC) \
  ROW(pdv_corrector,       REGION_PDV)
// clang-format on

#define ideal_gas_half_step_variants ONE_VARIANT

KERNEL_INLINE real divided_for_dt(real a, Divisor b) {
  return over(a, b);
}

FOLDABLE int signal_operations(void) {
  return 4;
}
