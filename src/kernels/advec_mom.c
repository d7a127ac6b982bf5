#include "kernels/loop_nest.h"

// NOLINTNEXTLINE(readability-function-size): profilers know each nest by this function's name
void OWN_NAME(advec_mom)(const Patch *patch, Sweep sweep) {
  const StepConstants step = step_constants(patch, 0);
  const Fields fields = fields_of(patch);
  const Variant variant = options_of(patch) | along(sweep);
  const Box masses = pass_box(patch, PASS(advec_mom_mass), variant);
  const Box flows = pass_box(patch, PASS(advec_mom_flow), variant);
  const Box cells = patch->chunk.cells, nodes = field_box(XVEL, cells);

  region_enter(patch->recorder, REGION_ADVEC_MOM);
  // clang-format off
  FOR_VARIANT(advec_mom_mass_variants, variant,
    OMP_ROWS(parallel for firstprivate(step, fields, masses))
    for (int j = masses.lo[Y]; j < masses.hi[Y]; j++) {
      OMP_COLUMNS(simd)
      for (int i = masses.lo[X]; i < masses.hi[X]; i++)
        advec_mom_mass_site(&step, SITE(fields, i, j), THIS_VARIANT);
    }
  )

  FOR_VARIANT(advec_mom_flow_variants, variant,
    OMP_ROWS(parallel for firstprivate(step, fields, flows))
    for (int j = flows.lo[Y]; j < flows.hi[Y]; j++) {
      OMP_COLUMNS(simd)
      for (int i = flows.lo[X]; i < flows.hi[X]; i++)
        advec_mom_flow_site(&step, SITE(fields, i, j), THIS_VARIANT);
    }
  )

  FOR_VARIANT(advec_mom_update_variants, variant,
    OMP_ROWS(parallel for firstprivate(step, fields, nodes))
    for (int j = nodes.lo[Y]; j < nodes.hi[Y]; j++) {
      OMP_COLUMNS(simd)
      for (int i = nodes.lo[X]; i < nodes.hi[X]; i++)
        advec_mom_update_site(&step, SITE(fields, i, j), THIS_VARIANT);
    }
  )
  // clang-format on

  if (advec_mom_heating_pass(variant).writes) {
    OMP_ROWS(parallel for firstprivate(step, fields, cells))
    for (int j = cells.lo[Y]; j < cells.hi[Y]; j++) {
      OMP_COLUMNS(simd)
      for (int i = cells.lo[X]; i < cells.hi[X]; i++)
        advec_mom_heating_site(&step, SITE(fields, i, j), 0);
    }
  }
  region_leave(patch->recorder);
}
