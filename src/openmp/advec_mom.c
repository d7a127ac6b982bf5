#include "openmp/passes.h"

#include "kernels/heat.h"
#include "openmp/kernels.h"

DEFINE_SWEEP_ROWS(advec_mom_mass_row, node_mass_site)
DEFINE_SWEEP_ROWS(advec_mom_flux_row, momentum_flux_site)
DEFINE_SWEEP_ROWS(advec_mom_update_row, momentum_update_site)
DEFINE_SWEEP_ROWS(advec_mom_velocity_row, advected_velocity_site)
DEFINE_SWEEP_ROWS(advec_mom_mixing_row, mixing_site)

ROW_LOOP advec_mom_heating_row(const StepConstants *restrict step, const Row *restrict row) {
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

Stage node_mass_stage(Sweep sweep) {
  const Axis axis = sweep.axis;
  return (Stage){
      .loop = LOOP_NODE_MASS,
      .row = advec_mom_mass_row(sweep),
      .reads = {{NEW_DENSITY, reach(-1, 0, -1, 0)},
                {mass_flux(axis), reach_along(axis, -1, 1, -1, 0)},
                {cross_flux(sweep), reach_along(axis, -1, 0, -1, 1)}},
      .writes = {NODE_FLUX, NODE_MASS_BEFORE, NODE_MASS_AFTER},
  };
}

Stage momentum_flux_stage(Sweep sweep) {
  const Axis axis = sweep.axis;
  const Reach upwind = reach_along(axis, -1, 2, 0, 0);
  return (Stage){
      .loop = LOOP_MOMENTUM_FLUX,
      .row = advec_mom_flux_row(sweep),
      .reads = {{NEW_XVEL, upwind},
                {NEW_YVEL, upwind},
                {NODE_FLUX, reach(0, 0, 0, 0)},
                {NODE_MASS_BEFORE, reach_along(axis, 0, 1, 0, 0)}},
      .writes = {XMOMENTUM_FLUX, YMOMENTUM_FLUX},
  };
}

Stage momentum_update_stage(Sweep sweep) {
  const Reach here = reach(0, 0, 0, 0), sides = momentum_flux_reach(sweep.axis);
  return (Stage){
      .loop = LOOP_MOMENTUM_UPDATE,
      .row = advec_mom_update_row(sweep),
      .reads = {{NEW_XVEL, here},
                {NEW_YVEL, here},
                {NODE_MASS_BEFORE, here},
                {NODE_MASS_AFTER, here},
                {XMOMENTUM_FLUX, sides},
                {YMOMENTUM_FLUX, sides}},
      .writes = {NEW_XVEL, NEW_YVEL},
  };
}

Stage advected_velocity_stage(Sweep sweep) {
  Stage stage = momentum_flux_stage(sweep);
  stage.row = advec_mom_velocity_row(sweep);
  stage.writes[X] = ADVECTED_XVEL, stage.writes[Y] = ADVECTED_YVEL;
  return stage;
}

Stage mixing_stage(Sweep sweep) {
  const Reach here = reach(0, 0, 0, 0), sides = momentum_flux_reach(sweep.axis);
  return (Stage){
      .loop = LOOP_MOMENTUM_UPDATE,
      .row = advec_mom_mixing_row(sweep),
      .reads = {{NEW_XVEL, here},
                {NEW_YVEL, here},
                {NODE_MASS_BEFORE, here},
                {NODE_MASS_AFTER, here},
                {NODE_FLUX, sides},
                {ADVECTED_XVEL, sides},
                {ADVECTED_YVEL, sides},
                {sweep.is_first ? NO_FIELD : HEAT, here}},
      .writes = {NEW_XVEL, NEW_YVEL, HEAT},
  };
}

Stage heating_stage(void) {
  return (Stage){LOOP_MOMENTUM_UPDATE,
                 advec_mom_heating_row,
                 {{NEW_ENERGY, reach(0, 0, 0, 0)}, {HEAT, reach(0, 1, 0, 1)}},
                 {NEW_ENERGY}};
}
