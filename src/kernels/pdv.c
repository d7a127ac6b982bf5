#include "kernels/loop_nest.h"

void OWN_NAME(pdv)(const Patch *patch, Phase phase, double dt) {
  const StepConstants step = step_constants(patch, dt);
  const Fields fields = fields_of(patch);
  const Variant variant = options_of(patch);
  const Box cells = patch->chunk.cells;

  region_enter(patch->recorder, REGION_PDV);
  if (phase == PREDICTOR) { // NOLINT(bugprone-branch-clone): it cannot see into OpenMP's regions
    // Half a step, at the starting velocity.
    OMP_ROWS(parallel for firstprivate(step, fields, cells))
    for (int j = cells.lo[Y]; j < cells.hi[Y]; j++) {
      OMP_COLUMNS(simd)
      for (int i = cells.lo[X]; i < cells.hi[X]; i++)
        pdv_predictor_site(&step, SITE(fields, i, j), 0);
    }
  } else {
    // The whole step, at the mean of the old and new velocities.
    // clang-format off
    FOR_VARIANT(pdv_corrector_variants, variant,
      OMP_ROWS(parallel for firstprivate(step, fields, cells))
      for (int j = cells.lo[Y]; j < cells.hi[Y]; j++) {
        OMP_COLUMNS(simd)
        for (int i = cells.lo[X]; i < cells.hi[X]; i++)
          pdv_corrector_site(&step, SITE(fields, i, j), THIS_VARIANT);
      }
    )
    // clang-format on
  }
  region_leave(patch->recorder);
}
