#include "kernels/loop_nest.h"

void OWN_NAME(accelerate)(const Patch *patch, double dt) {
  const StepConstants step = step_constants(patch, dt);
  const Fields fields = fields_of(patch);
  const Variant variant = options_of(patch);
  const Box nodes = field_box(XVEL, patch->chunk.cells);

  region_enter(patch->recorder, REGION_ACCELERATE);
  // clang-format off
  FOR_VARIANT(accelerate_variants, variant,
    OMP_ROWS(parallel for firstprivate(step, fields, nodes))
    for (int j = nodes.lo[Y]; j < nodes.hi[Y]; j++) {
      OMP_COLUMNS(simd)
      for (int i = nodes.lo[X]; i < nodes.hi[X]; i++)
        accelerate_site(&step, SITE(fields, i, j), THIS_VARIANT);
    }
  )
  // clang-format on
  region_leave(patch->recorder);
}
