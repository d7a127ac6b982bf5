#include "kernels/advec_mom.h"

#include "kernels/heat.h"
#include "kernels/loop_nest.h"

// NOLINTNEXTLINE(readability-function-size): profilers know each nest by this function's name
void advec_mom(const Patch *patch, Sweep sweep) {
  const StepConstants step = step_constants(patch, 0);
  const Fields fields = fields_of(patch);
  const Box cells = patch->chunk.cells, nodes = field_box(XVEL, cells);
  const Box masses = box_grow(nodes, node_mass_reach(sweep.axis));
  const Box fluxes = box_grow(nodes, momentum_flux_reach(sweep.axis));

  region_enter(patch->recorder, REGION_ADVEC_MOM);
  // clang-format off
  FOR_SWEEP(sweep,
    OMP_ROWS(parallel for firstprivate(step, fields, masses))
    for (int j = masses.lo[Y]; j < masses.hi[Y]; j++) {
      OMP_COLUMNS(simd)
      for (int i = masses.lo[X]; i < masses.hi[X]; i++)
        node_mass_site(&step, SITE(fields, i, j), THIS_SWEEP);
    }
  )
  if (!patch->conserves_energy) { // NOLINT(bugprone-branch-clone): it cannot see into the regions
    FOR_SWEEP(sweep,
      OMP_ROWS(parallel for firstprivate(step, fields, fluxes))
      for (int j = fluxes.lo[Y]; j < fluxes.hi[Y]; j++) {
        OMP_COLUMNS(simd)
        for (int i = fluxes.lo[X]; i < fluxes.hi[X]; i++)
          momentum_flux_site(&step, SITE(fields, i, j), THIS_SWEEP);
      }
    )
    FOR_SWEEP(sweep,
      OMP_ROWS(parallel for firstprivate(step, fields, nodes))
      for (int j = nodes.lo[Y]; j < nodes.hi[Y]; j++) {
        OMP_COLUMNS(simd)
        for (int i = nodes.lo[X]; i < nodes.hi[X]; i++)
          momentum_update_site(&step, SITE(fields, i, j), THIS_SWEEP);
      }
    )
  } else {
    FOR_SWEEP(sweep,
      OMP_ROWS(parallel for firstprivate(step, fields, fluxes))
      for (int j = fluxes.lo[Y]; j < fluxes.hi[Y]; j++) {
        OMP_COLUMNS(simd)
        for (int i = fluxes.lo[X]; i < fluxes.hi[X]; i++)
          advected_velocity_site(&step, SITE(fields, i, j), THIS_SWEEP);
      }
    )
    FOR_SWEEP(sweep,
      OMP_ROWS(parallel for firstprivate(step, fields, nodes))
      for (int j = nodes.lo[Y]; j < nodes.hi[Y]; j++) {
        OMP_COLUMNS(simd)
        for (int i = nodes.lo[X]; i < nodes.hi[X]; i++)
          mixing_site(&step, SITE(fields, i, j), THIS_SWEEP);
      }
    )
  }
  // clang-format on
  if (patch->conserves_energy && !sweep.is_first) {
    OMP_ROWS(parallel for firstprivate(step, fields, cells))
    for (int j = cells.lo[Y]; j < cells.hi[Y]; j++) {
      OMP_COLUMNS(simd)
      for (int i = cells.lo[X]; i < cells.hi[X]; i++) heating_site(&step, SITE(fields, i, j));
    }
  }
  region_leave(patch->recorder);
}
