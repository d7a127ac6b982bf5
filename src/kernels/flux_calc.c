#include "kernels/loop_nest.h"

void OWN_NAME(flux_calc)(const Patch *patch, double dt, Axis first_sweep) {
  const StepConstants step = step_constants(patch, dt);
  const Fields fields = fields_of(patch);
  const Variant variant = along(sweep_of(first_sweep, true));
  const Box x_faces = field_box(XVOLUME_FLUX, patch->chunk.cells);
  const Box y_faces = field_box(YVOLUME_FLUX, patch->chunk.cells);

  region_enter(patch->recorder, REGION_FLUX_CALC);
  // clang-format off
  FOR_VARIANT(flux_calc_x_variants, variant,
    OMP_ROWS(parallel for firstprivate(step, fields, x_faces))
    for (int j = x_faces.lo[Y]; j < x_faces.hi[Y]; j++) {
      OMP_COLUMNS(simd)
      for (int i = x_faces.lo[X]; i < x_faces.hi[X]; i++)
        flux_calc_x_site(&step, SITE(fields, i, j), THIS_VARIANT);
    }
  )

  FOR_VARIANT(flux_calc_y_variants, variant,
    OMP_ROWS(parallel for firstprivate(step, fields, y_faces))
    for (int j = y_faces.lo[Y]; j < y_faces.hi[Y]; j++) {
      OMP_COLUMNS(simd)
      for (int i = y_faces.lo[X]; i < y_faces.hi[X]; i++)
        flux_calc_y_site(&step, SITE(fields, i, j), THIS_VARIANT);
    }
  )
  // clang-format on
  region_leave(patch->recorder);
}
