#include "kernels/loop_nest.h"

void OWN_NAME(viscosity)(const Patch *patch) {
  const StepConstants step = step_constants(patch, 0);
  const Fields fields = fields_of(patch);
  const Variant variant = options_of(patch);
  const Box cells = patch->chunk.cells;

  region_enter(patch->recorder, REGION_VISCOSITY);
  // clang-format off
  FOR_VARIANT(viscosity_variants, variant,
    OMP_ROWS(parallel for firstprivate(step, fields, cells))
    for (int j = cells.lo[Y]; j < cells.hi[Y]; j++) {
      OMP_COLUMNS(simd)
      for (int i = cells.lo[X]; i < cells.hi[X]; i++)
        viscosity_site(&step, SITE(fields, i, j), THIS_VARIANT);
    }
  )
  // clang-format on
  region_leave(patch->recorder);
}
