#include "openmp/passes.h"

#include "kernels/flux_calc.h"
#include "openmp/kernels.h"

ROW_LOOP flux_calc_x_row(const StepConstants *restrict step, const Row *restrict row) {
  ALONG_ROW(row, at, flux_calc_site(step, at, X));
}

ROW_LOOP flux_calc_y_row(const StepConstants *restrict step, const Row *restrict row) {
  ALONG_ROW(row, at, flux_calc_site(step, at, Y));
}

void tuned_flux_calc(const Patch *patch, double dt) {
  const Pass passes[] = {{flux_calc_x_row, all_of(patch, XVOLUME_FLUX), false},
                         {flux_calc_y_row, all_of(patch, YVOLUME_FLUX), false},
                         {0}};
  run_passes(patch, REGION_FLUX_CALC, dt, passes);
}
