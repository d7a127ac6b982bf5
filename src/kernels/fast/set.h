// CloverLeaf's equations in fewer operations, and so with other last bits. Reciprocals are left
// uncorrected, p is added to q once, and volumes are fractions of a cell. It takes CloverLeaf's
// rules for dt and for open sides, and the accurate scheme's corrector and remap.
#pragma once

#include "kernels/accurate/advec_cell.h"
#include "kernels/accurate/advec_mom.h"
#include "kernels/accurate/pdv.h"
#include "kernels/cloverleaf/calc_dt.h"
#include "kernels/cloverleaf/dt_sieve.h"
#include "kernels/cloverleaf/ideal_gas.h"
#include "kernels/cloverleaf/variants.h"
#include "kernels/fast/accelerate.h"
#include "kernels/fast/flux_calc.h"
#include "kernels/fast/heating.h"
#include "kernels/fast/predictor.h"
#include "kernels/fast/viscosity.h"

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

KERNEL_INLINE real divided_for_dt(real a, Divisor b) {
  return a * b.reciprocal;
}

FOLDABLE int signal_operations(void) {
  return 5;
}
