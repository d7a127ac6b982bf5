// The fused step on a GPU: the Lagrangian half, each sweep, and the next limit, as four kernels.
// Each covers the halo that the later ones read, so nothing passes between ranks within a step.
#include "cuda/lagrangian_tile.cuh"
#include "cuda/sweep_tile.cuh"

namespace {

template <Axis AXIS, bool IS_FIRST>
void launch_sweep(const Patch *patch, Region region, Box box) {
  if (patch->conserves_energy)
    launch_tiles<SweepTile<AXIS, IS_FIRST, true>>(patch, region, box, 0);
  else
    launch_tiles<SweepTile<AXIS, IS_FIRST, false>>(patch, region, box, 0);
}

template <bool IS_FIRST>
void launch_sweep(const Patch *patch, Axis axis, Box box) {
  if (axis == X)
    launch_sweep<X, IS_FIRST>(patch, REGION_X_SWEEP, box);
  else
    launch_sweep<Y, IS_FIRST>(patch, REGION_Y_SWEEP, box);
}

} // namespace

DtLimit cuda_fused_step(Patch *patch, double dt, Axis first_sweep) {
  const Sweep first = sweep_of(first_sweep, true), second = sweep_of(across(first_sweep), false);
  const Box for_limit = box_grow(patch->chunk.cells, calc_dt_reach());
  const Box for_heat = patch->conserves_energy ? field_box(HEAT, for_limit) : for_limit;
  const Box for_second = box_grow(for_heat, sweep_reach(second));
  const Box for_first = box_grow(for_second, sweep_reach(first));

  if (is_forced(patch))
    launch_tiles<LagrangianTile<true>>(patch, REGION_LAGRANGIAN, for_first, dt);
  else
    launch_tiles<LagrangianTile<false>>(patch, REGION_LAGRANGIAN, for_first, dt);
  cuda_apply_boundary(patch, NEW_STATE_FIELDS | SET_OF(XVOLUME_FLUX) | SET_OF(YVOLUME_FLUX));
  launch_sweep<true>(patch, first.axis, for_second);
  swap_states(patch);
  cuda_apply_boundary(patch, NEW_STATE_FIELDS);
  launch_sweep<false>(patch, second.axis, for_heat);
  if (patch->conserves_energy) launch_tiles<HeatingTile>(patch, REGION_TIMESTEP, for_limit, 0);
  cuda_apply_boundary(patch, SET_OF(DENSITY) | SET_OF(ENERGY));
  return cuda_calc_dt_from_state(patch);
}
