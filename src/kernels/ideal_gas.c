#include "kernels/loop_nest.h"

void OWN_NAME(ideal_gas)(const Patch *patch, Phase phase) {
  const StepConstants step = step_constants(patch, 0);
  const Fields fields = fields_of(patch);
  const Box cells = patch->chunk.cells;

  region_enter(patch->recorder, REGION_IDEAL_GAS);
  if (phase == PREDICTOR) {
    // Of the state.
    OMP_ROWS(parallel for firstprivate(step, fields, cells))
    for (int j = cells.lo[Y]; j < cells.hi[Y]; j++) {
      OMP_COLUMNS(simd)
      for (int i = cells.lo[X]; i < cells.hi[X]; i++)
        ideal_gas_state_site(&step, SITE(fields, i, j), 0);
    }
  }
#ifdef ideal_gas_half_step_variants // a set that lacks this pass leaves its work to the predictor
  if (phase == CORRECTOR) {
    OMP_ROWS(parallel for firstprivate(step, fields, cells))
    for (int j = cells.lo[Y]; j < cells.hi[Y]; j++) {
      OMP_COLUMNS(simd)
      for (int i = cells.lo[X]; i < cells.hi[X]; i++)
        ideal_gas_half_step_site(&step, SITE(fields, i, j), 0);
    }
  }
#endif
  region_leave(patch->recorder);
}
