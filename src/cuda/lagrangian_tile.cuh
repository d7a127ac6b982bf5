// The Lagrangian half of a step in one kernel: from the state to the new state and volume fluxes.
#pragma once

#include "cuda/tile.cuh"

// Each set of formulas has its own, which the linker must not take for one.
namespace {

template <Variant VARIANT>
struct LagrangianTile {
  static constexpr int WIDTH = 32, HEIGHT = 16, THREADS = 256;
  // With inflow sides, four blocks would leave a thread too few registers.
  static constexpr int BLOCKS_PER_MULTIPROCESSOR = IS_ACCURATE && VARIANT & FORCED ? 3 : 4;
  enum { PRESSURE_PLANE, VISCOSITY_PLANE, XVEL_PLANE, YVEL_PLANE, PLANES };

  static __host__ __device__ Reach rim() {
    return rim_before<VARIANT, PASS(accelerate), STRESSES>();
  }

  template <typename Tile>
  static __device__ __forceinline__ void compute(const Tile &tile) {
    const StepConstants *step = &tile.frame.step;
    const auto shared_site = [&](int i, int j) {
      Site at = tile.frame.site(i, j);
      tile.share(at, PRESSURE, PRESSURE_PLANE);
      tile.share(at, VISCOSITY, VISCOSITY_PLANE);
      tile.share(at, NEW_XVEL, XVEL_PLANE);
      tile.share(at, NEW_YVEL, YVEL_PLANE);
      return at;
    };

    tile.for_each(rim(), [&](int i, int j) {
      Site at = tile.source_site(PRESSURE, i, j);
      at.out[PRESSURE] = tile.cell(PRESSURE_PLANE, i, j);
      at.out[VISCOSITY] = tile.cell(VISCOSITY_PLANE, i, j);
      half_step_site(step, &at);
    });
    __syncthreads();

    tile.for_each(rim_before<VARIANT, PASS(flux_calc_x), NEW(VELOCITIES)>(), [&](int i, int j) {
      const Site at = shared_site(i, j);
      accelerate_site(step, &at, VARIANT);
    });
    __syncthreads();

    tile.for_each(HERE_ONLY, [&](int i, int j) {
      Site at = shared_site(i, j);
      Registers results;
      results.take(at, TILES_RESULTS);
      work_site(step, &at, volume_change(step, &at, VARIANT, CORRECTOR));
      flux_calc_x_site(step, &at, VARIANT);
      flux_calc_y_site(step, &at, VARIANT);
      put(&at, NEW_XVEL, get(&at, NEW_XVEL, 0, 0));
      put(&at, NEW_YVEL, get(&at, NEW_YVEL, 0, 0));
      results.store(tile.frame.site(i, j), TILES_RESULTS, 0);
    });
  }
};

} // namespace
