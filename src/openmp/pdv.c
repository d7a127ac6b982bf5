#include "openmp/passes.h"

#include "kernels/pdv.h"
#include "openmp/kernels.h"

ROW_LOOP pdv_predictor_row(const StepConstants *restrict step, const Row *restrict row) {
  ALONG_ROW(row, at, pdv_site(step, at, PREDICTOR));
}

ROW_LOOP pdv_corrector_row(const StepConstants *restrict step, const Row *restrict row) {
  ALONG_ROW(row, at, pdv_site(step, at, CORRECTOR));
}

void tuned_pdv(const Patch *patch, Phase phase, double dt) {
  RowFunction *row = phase == PREDICTOR ? pdv_predictor_row : pdv_corrector_row;
  const Pass passes[] = {{row, all_of(patch, DENSITY), false}, {0}};
  run_passes(patch, REGION_PDV, dt, passes);
}
