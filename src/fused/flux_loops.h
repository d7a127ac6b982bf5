// The loops from accelerate to the corrector, for formulas whose corrector reads the fluxes.
#pragma once

#include "fused/merger.h"

DEFINE_PASS_ROWS(accelerate, )

#define CARRIED_BY_FLUXES ((Carried){Y, .ahead = 0})

// A cell's left face and its top share a corner. The stores come last, so that it is loaded once.
SITE_INLINE void fluxes_site(const StepConstants *step, const Site *at, Variant variant) {
  const Site top = leading_site(at);
  const real y_flux = volume_flux_at(step, &top, variant, Y);
  if (has_reached(at, 0)) flux_calc_x_site(step, at, variant);
  put(&top, YVOLUME_FLUX, y_flux);
}

DEFINE_ROW_LOOPS(pdv_with_fluxes_row, flux_calc_x_variants,
                 MARCH(row, CARRIED_BY_FLUXES, 0, at, fluxes_site(step, at, variant)))

DEFINE_PASS_ROWS(pdv_corrector, )

// clang-format off
#define LOOPS_AFTER_PREDICTOR(variant) \
  ALONE(LOOP_ACCELERATE, variant, accelerate), \
  {LOOP_CORRECTOR, variant, pdv_with_fluxes_row_for(variant), \
   PASSES_FROM(flux_calc_x, flux_calc_y), CARRIED_BY_FLUXES}, \
  ALONE(LOOP_CORRECTOR, variant, pdv_corrector)
// clang-format on
