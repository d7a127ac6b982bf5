#include "kernels/accelerate.h"

#include "kernels/loop_nest.h"

void accelerate(const Patch *patch, double dt) {
  const StepConstants step = step_constants(patch, dt);
  const Fields fields = fields_of(patch);
  const Box nodes = field_box(XVEL, patch->chunk.cells);

  region_enter(patch->recorder, REGION_ACCELERATE);
  if (is_forced(patch)) { // NOLINT(bugprone-branch-clone): it cannot see into OpenMP's regions
    OMP_ROWS(parallel for firstprivate(step, fields, nodes))
    for (int j = nodes.lo[Y]; j < nodes.hi[Y]; j++) {
      OMP_COLUMNS(simd)
      for (int i = nodes.lo[X]; i < nodes.hi[X]; i++)
        forced_accelerate_site(&step, SITE(fields, i, j));
    }
  } else {
    OMP_ROWS(parallel for firstprivate(step, fields, nodes))
    for (int j = nodes.lo[Y]; j < nodes.hi[Y]; j++) {
      OMP_COLUMNS(simd)
      for (int i = nodes.lo[X]; i < nodes.hi[X]; i++) accelerate_site(&step, SITE(fields, i, j));
    }
  }
  region_leave(patch->recorder);
}
