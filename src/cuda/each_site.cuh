// A pass with one thread for each value, straight from device memory.
#pragma once

#include "cuda/grid.cuh"
#include "kernels/pass.h"

using Formula = void(const StepConstants *, const Site *, Variant);

constexpr int SITES_WIDE = 64, SITES_HIGH = 4;

template <Formula formula, Variant VARIANT>
__global__ void __launch_bounds__(SITES_WIDE *SITES_HIGH) each_site(Frame frame, Grid grid) {
  const Box piece = grid.piece();
  const int i = piece.lo[X] + thread_number() % SITES_WIDE;
  const int j = piece.lo[Y] + thread_number() / SITES_WIDE;
  if (!box_holds(piece, i, j)) return;
  const Site at = frame.site(i, j);
  formula(&frame.step, &at, VARIANT);
}

template <Formula formula, Variant VARIANT>
void launch_sites(const Patch *patch, Region region, Box box, double dt) {
  const Grid grid(box, SITES_WIDE, SITES_HIGH);
  launch(patch, {region, grid.blocks(), SITES_WIDE * SITES_HIGH, 0}, each_site<formula, VARIANT>,
         Frame(patch, dt), grid);
}
