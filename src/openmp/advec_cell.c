#include "openmp/passes.h"

#include "kernels/advec_cell.h"
#include "openmp/kernels.h"

DEFINE_SWEEP_ROWS(advec_cell_flux_row, cell_flux_site)
DEFINE_SWEEP_ROWS(advec_cell_update_row, cell_update_site)

void tuned_advec_cell(const Patch *patch, Sweep sweep) {
  const Pass passes[] = {{advec_cell_flux_row(sweep), all_of(patch, mass_flux(sweep.axis)), false},
                         {advec_cell_update_row(sweep), all_of(patch, DENSITY), true},
                         {0}};
  run_passes(patch, REGION_ADVEC_CELL, 0, passes);
}
