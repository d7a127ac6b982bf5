// The fused step on a GPU: the Lagrangian half, each sweep, and the next limit, as four kernels.
// Each covers the halo that the later ones read, so nothing passes between ranks within a step.
#pragma once

#include "cuda/calc_dt.cuh"
#include "cuda/each_site.cuh"
#include "cuda/lagrangian_tile.cuh"
#include "cuda/sweep_tile.cuh"

namespace {

DtLimit calc_dt_from_state(const Patch *patch) {
  return find_limit<calc_dt_from_state_site, REGION_TIMESTEP>(patch);
}

FieldSet fused_scratch(const Patch *patch) {
  return TILES_RESULTS | advec_mom_update_pass(options_of(patch)).writes;
}

// A sweep writes the other buffer, since other blocks are still reading its inputs.
void sweep(Patch *patch, Variant variant, Box box) {
  const Region region = axis_in(variant) == X ? REGION_X_SWEEP : REGION_Y_SWEEP;
  FOR_VARIANT(BY_SWEEP_AND_HEAT, variant,
              launch_tiles<SweepTile<THIS_VARIANT>>(patch, region, box, 0);)
  swap_states(patch);
}

template <Variant TILT>
void lagrangian_half(const Patch *patch, Variant variant, Box box, double dt) {
  FOR_VARIANT(BY_FORCING, variant,
              launch_tiles<LagrangianTile<TILT | THIS_VARIANT>>(patch, REGION_LAGRANGIAN, box, dt);)
}

DtLimit fused_step(Patch *patch, FusedStep step, StepPart) {
  const Variant first = options_of(patch) | along(sweep_of(step.first_sweep, true));
  const Variant second = options_of(patch) | along(sweep_of(across(step.first_sweep), false));
  const Passes heating = rest_of_call(PASS(advec_mom_heating));
  const Needs of_limit = needs_of_calc_dt();
  const Box for_limit = box_grow(patch->chunk.cells, reach_of(box_needed(&of_limit, ALL_FIELDS)));
  const Box for_heat = box_grow(for_limit, rim_for(heating, second, ALL_FIELDS));
  const Box for_second = box_grow(for_heat, rim_for(SWEEP_PASSES, second, ALL_FIELDS));
  const Box for_first = box_grow(for_second, rim_for(SWEEP_PASSES, first, ALL_FIELDS));

  FOR_VARIANT(BY_TILT, first, lagrangian_half<THIS_VARIANT>(patch, first, for_first, step.dt);)
  cuda_apply_boundary(patch, TILES_RESULTS);
  sweep(patch, first, for_second);
  cuda_apply_boundary(patch, NEW_STATE_FIELDS);
  sweep(patch, second, for_heat);
  if (advec_mom_heating_pass(second).writes)
    launch_sites<advec_mom_heating_site, 0>(patch, REGION_TIMESTEP,
                                            box_overlap(for_limit, patch->chunk.bounds), 0);
  swap_states(patch);
  cuda_apply_boundary(patch, GAS);
  return calc_dt_from_state(patch);
}

} // namespace
