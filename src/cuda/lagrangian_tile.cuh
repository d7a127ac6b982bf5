// The Lagrangian half of a step in one kernel: from the state to the new state and volume fluxes.
#pragma once

#include "cuda/rims.h"
#include "cuda/tile.cuh"
#include "kernels/accelerate.h"
#include "kernels/flux_calc.h"

template <bool IS_FORCED>
struct LagrangianTile {
  static constexpr int WIDTH = 32, HEIGHT = 16, THREADS = 256, BLOCKS_PER_MULTIPROCESSOR = 4;
  enum { PRESSURE_PLANE, VISCOSITY_PLANE, XVEL_PLANE, YVEL_PLANE, PLANES };

  static __host__ __device__ Reach rim() { return predictor_rim(); }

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
      viscosity_and_predictor_site(step, &at);
    });
    __syncthreads();

    tile.for_each(accelerate_rim(), [&](int i, int j) {
      const Site at = shared_site(i, j);
      IS_FORCED ? forced_accelerate_site(step, &at) : accelerate_site(step, &at);
    });
    __syncthreads();

    tile.for_each(reach(0, 0, 0, 0), [&](int i, int j) {
      const Site at = shared_site(i, j), in_memory = tile.frame.site(i, j);
      const Gas gas =
          pdv_at(step, &at, CORRECTOR, get(&at, PRESSURE, 0, 0), get(&at, VISCOSITY, 0, 0));
      const real x_flux = volume_flux_at(step, &at, X), y_flux = volume_flux_at(step, &at, Y);
      put_new_gas(&in_memory, gas);
      put(&in_memory, NEW_XVEL, get(&at, NEW_XVEL, 0, 0));
      put(&in_memory, NEW_YVEL, get(&at, NEW_YVEL, 0, 0));
      put(&in_memory, XVOLUME_FLUX, x_flux);
      put(&in_memory, YVOLUME_FLUX, y_flux);
    });
  }
};
