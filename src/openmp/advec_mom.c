#include "openmp/passes.h"

#include "kernels/heat.h"
#include "openmp/kernels.h"

DEFINE_SWEEP_ROWS(advec_mom_mass_row, node_mass_site)
DEFINE_SWEEP_ROWS(advec_mom_flux_row, momentum_flux_site)
DEFINE_SWEEP_ROWS(advec_mom_update_row, momentum_update_site)
DEFINE_SWEEP_ROWS(advec_mom_velocity_row, advected_velocity_site)
DEFINE_SWEEP_ROWS(advec_mom_mixing_row, mixing_site)

SHARED_ROW_LOOP advec_mom_heating_row(const StepConstants *restrict step, const Row *restrict row) {
  ALONG_ROW(row, at, heating_site(step, at));
}

void tuned_advec_mom(const Patch *patch, Sweep sweep) {
  const Box nodes = all_of(patch, XVEL);
  const bool heats = patch->conserves_energy;
  const Pass passes[] = {
      {advec_mom_mass_row(sweep), box_grow(nodes, node_mass_reach(sweep.axis)), false},
      {(heats ? advec_mom_velocity_row : advec_mom_flux_row)(sweep),
       box_grow(nodes, momentum_flux_reach(sweep.axis)), true},
      {(heats ? advec_mom_mixing_row : advec_mom_update_row)(sweep), nodes, true},
      {heats && !sweep.is_first ? advec_mom_heating_row : NULL, patch->chunk.cells, true},
      {0}};
  run_passes(patch, REGION_ADVEC_MOM, 0, passes);
}
