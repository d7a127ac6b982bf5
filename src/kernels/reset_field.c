#include "kernels/reset_field.h"

#include "kernels/loop_nest.h"

void OWN_NAME(reset_field)(const Patch *patch) {
  const StepConstants step = step_constants(patch, 0);
  const Fields fields = fields_of(patch);
  const Box cells = patch->chunk.cells;
  const Box nodes = field_box(XVEL, patch->chunk.cells);

  region_enter(patch->recorder, REGION_RESET_FIELD);
  OMP_ROWS(parallel for firstprivate(step, fields, cells))
  for (int j = cells.lo[Y]; j < cells.hi[Y]; j++) {
    OMP_COLUMNS(simd)
    for (int i = cells.lo[X]; i < cells.hi[X]; i++)
      reset_field_cell_site(&step, SITE(fields, i, j), 0);
  }

  OMP_ROWS(parallel for firstprivate(step, fields, nodes))
  for (int j = nodes.lo[Y]; j < nodes.hi[Y]; j++) {
    OMP_COLUMNS(simd)
    for (int i = nodes.lo[X]; i < nodes.hi[X]; i++)
      reset_field_node_site(&step, SITE(fields, i, j), 0);
  }
  region_leave(patch->recorder);
}
