// The fused step on a GPU. The interior marches, tiles do the frame around it, and a search then
// finds the next limit. Both cover the halo that they need, so nothing passes between ranks.
#pragma once

#include "cuda/march.cuh"
#include "cuda/search.cuh"
#include "cuda/tiles.cuh"

namespace {

// With fewer, the bands are so short that starting them costs more than the tiles' rims do.
constexpr int LEAST_CELLS_FOR_A_MULTIPROCESSOR = 750;

constexpr Needs SEARCH_NEEDS = needs_of_calc_dt();
constexpr Reach SEARCH_REACH = reach_of(box_needed(&SEARCH_NEEDS, ALL_FIELDS));
constexpr bool SEARCH_READS_GHOSTS = box_area(box_needed(&SEARCH_NEEDS, GAS)) > 1;

FieldSet fused_scratch(const Patch *) {
  return NEW_STATE_FIELDS;
}

// Gravity and open sides are not variants here. They cost the march two additions, and the tiles a
// test, and the kernels take long enough to compile as it is.
template <Variant VARIANT>
void launch_step(const Patch *patch, Box all, double dt) {
  constexpr Variant MARCHING = VARIANT | FORCED | INTERIOR_ONLY, TILED = VARIANT | AT_ANY_SIDE;
  const int64_t least = int64_t{LEAST_CELLS_FOR_A_MULTIPROCESSOR} * gpu_of(patch)->multiprocessors;
  const Box interior = box_area(all) < least ? NOWHERE : interior_of<MARCHING>(patch, all);
  launch_tiles<TILED>(patch, all, interior, dt);
  if (!box_is_empty(interior)) launch_march<MARCHING>(patch, interior, dt);

  const int64_t marched = box_area(box_overlap(interior, patch->chunk.cells));
  region_covered_cells(patch->recorder, REGION_MARCH, marched);
  region_covered_cells(patch->recorder, REGION_TILES, box_area(patch->chunk.cells) - marched);
}

DtLimit fused_step(Patch *patch, FusedStep step, StepPart) {
  const Variant variant = options_of(patch) | along(sweep_of(step.first_sweep, true));
  const Box for_limit = box_grow(patch->chunk.cells, SEARCH_REACH);
  const Box all = box_overlap(for_limit, field_box(XVEL, patch->chunk.bounds));
  FOR_VARIANT(step_variants, variant, launch_step<THIS_VARIANT>(patch, all, step.dt);)
  swap_states(patch);
  if (SEARCH_READS_GHOSTS) cuda_apply_boundary(patch, GAS);
  return calc_dt_from_state(patch);
}

} // namespace
