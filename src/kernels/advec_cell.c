#include "kernels/loop_nest.h"

void OWN_NAME(advec_cell)(const Patch *patch, double dt, Sweep sweep) {
  const StepConstants step = step_constants(patch, dt);
  const Fields fields = fields_of(patch);
  const Variant variant = options_of(patch) | along(sweep);
  const Box cells = patch->chunk.cells, faces = field_box(mass_flux(sweep.axis), cells);

  region_enter(patch->recorder, REGION_ADVEC_CELL);
  // clang-format off
  FOR_VARIANT(advec_cell_flux_variants, variant,
    OMP_ROWS(parallel for firstprivate(step, fields, faces))
    for (int j = faces.lo[Y]; j < faces.hi[Y]; j++) {
      OMP_COLUMNS(simd)
      for (int i = faces.lo[X]; i < faces.hi[X]; i++)
        advec_cell_flux_site(&step, SITE(fields, i, j), THIS_VARIANT);
    }
  )

  FOR_VARIANT(advec_cell_update_variants, variant,
    OMP_ROWS(parallel for firstprivate(step, fields, cells))
    for (int j = cells.lo[Y]; j < cells.hi[Y]; j++) {
      OMP_COLUMNS(simd)
      for (int i = cells.lo[X]; i < cells.hi[X]; i++)
        advec_cell_update_site(&step, SITE(fields, i, j), THIS_VARIANT);
    }
  )
  // clang-format on
  region_leave(patch->recorder);
}
