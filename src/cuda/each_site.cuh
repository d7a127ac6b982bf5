// A pass with one thread for each value, straight from device memory.
#pragma once

#include "cuda/gather.cuh"

using Formula = void(const StepConstants *, const Site *, Variant);

constexpr int SITES_WIDE = 64, SITES_HIGH = 4;

template <Declaration declared, Formula formula, Variant VARIANT>
__global__ void __launch_bounds__(SITES_WIDE *SITES_HIGH)
    each_site(const GRID_CONSTANT Frame frame, Grid grid) {
  const Box piece = grid.piece();
  const int i = piece.lo[X] + thread_number() % SITES_WIDE;
  const int j = piece.lo[Y] + thread_number() / SITES_WIDE;
  if (!box_holds(piece, i, j)) return;
  Site at;
  gather_from_memory<declared, VARIANT>(&at, frame, i, j);
  formula(&frame.step, &at, VARIANT);
  for_members<declared(VARIANT).writes>(
      [&](auto field) LAMBDA { *in_memory(frame, field.value, i, j) = at.out[field.value]; });
}

template <Declaration declared, Formula formula, Variant VARIANT>
void launch_sites(const Patch *patch, Region region, Box box, double dt) {
  const Grid grid(box, SITES_WIDE, SITES_HIGH);
  if constexpr (declared(VARIANT).writes != 0)
    launch(patch, {region, grid.blocks(), SITES_WIDE * SITES_HIGH, 0},
           each_site<declared, formula, VARIANT>, Frame(patch, dt), grid);
}
