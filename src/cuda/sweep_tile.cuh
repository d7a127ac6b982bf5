// One sweep of the remap in one kernel. It reads the new state and the volume fluxes, and writes
// the state: other blocks are still reading its inputs.
#pragma once

#include "cuda/rims.h"
#include "cuda/tile.cuh"
#include "kernels/advec_cell.h"
#include "kernels/heat.h"

template <Axis AXIS, bool IS_FIRST, bool HEATS>
struct SweepTile {
  static constexpr int WIDTH = AXIS == X ? 64 : 32, HEIGHT = AXIS == X ? 8 : 16;
  // With heat, five blocks would leave a thread too few registers.
  static constexpr int THREADS = 256, BLOCKS_PER_MULTIPROCESSOR = HEATS ? 4 : 5;
  // A plane is used again once the stages that read it are past.
  enum {
    MASS_FLUX_PLANE,
    DENSITY_PLANE,
    ENERGY_FLUX_PLANE,
    MASS_BEFORE_PLANE,
    MASS_AFTER_PLANE,
    PLANES,
    NODE_FLUX_PLANE = ENERGY_FLUX_PLANE,
    XMOMENTUM_PLANE = MASS_FLUX_PLANE,
    YMOMENTUM_PLANE = DENSITY_PLANE,
  };

  static __host__ __device__ Reach rim() { return cell_flux_rim(AXIS); }

  template <typename Tile>
  static __device__ __forceinline__ void advect_cells(const Tile &tile) {
    const StepConstants *step = &tile.frame.step;
    const Sweep sweep = sweep_of(AXIS, IS_FIRST);
    const Field flux = mass_flux(AXIS);

    tile.for_each(rim(), [&](int i, int j) {
      Site at = tile.source_site(flux, i, j);
      at.out[flux] = tile.cell(MASS_FLUX_PLANE, i, j);
      at.out[ENERGY_FLUX] = tile.cell(ENERGY_FLUX_PLANE, i, j);
      cell_flux_site(step, &at, sweep);
      if (tile.source_sign(flux, i, j) < 0) *at.out[flux] *= -1;
    });
    __syncthreads();

    tile.for_each(cell_update_rim(AXIS), [&](int i, int j) {
      Site at = tile.source_site(NEW_DENSITY, i, j);
      tile.share(at, flux, MASS_FLUX_PLANE);
      tile.share(at, ENERGY_FLUX, ENERGY_FLUX_PLANE);
      const Gas gas = advected_gas(step, &at, sweep);
      *tile.cell(DENSITY_PLANE, i, j) = gas.density;
      if (!box_holds(tile.own, i, j)) return;
      const Site in_memory = tile.frame.site(i, j);
      put(&in_memory, DENSITY, gas.density);
      put(&in_memory, ENERGY, gas.energy);
    });
  }

  template <typename Tile>
  static __device__ __forceinline__ void advect_nodes(const Tile &tile) {
    const StepConstants *step = &tile.frame.step;
    const Sweep sweep = sweep_of(AXIS, IS_FIRST);
    const auto shared_site = [&](int i, int j) {
      Site at = tile.frame.site(i, j);
      tile.share(at, mass_flux(AXIS), MASS_FLUX_PLANE);
      tile.share(at, NEW_DENSITY, DENSITY_PLANE);
      tile.share(at, NODE_FLUX, NODE_FLUX_PLANE);
      tile.share(at, NODE_MASS_BEFORE, MASS_BEFORE_PLANE);
      tile.share(at, NODE_MASS_AFTER, MASS_AFTER_PLANE);
      tile.share(at, HEATS ? ADVECTED_XVEL : XMOMENTUM_FLUX, XMOMENTUM_PLANE);
      tile.share(at, HEATS ? ADVECTED_YVEL : YMOMENTUM_FLUX, YMOMENTUM_PLANE);
      at.out[NEW_XVEL] = at.out[XVEL];
      at.out[NEW_YVEL] = at.out[YVEL];
      return at;
    };

    tile.for_each(node_mass_reach(AXIS), [&](int i, int j) {
      const Site at = shared_site(i, j);
      node_mass_site(step, &at, sweep);
    });
    __syncthreads();

    tile.for_each(momentum_flux_reach(AXIS), [&](int i, int j) {
      const Site at = shared_site(i, j);
      HEATS ? advected_velocity_site(step, &at, sweep) : momentum_flux_site(step, &at, sweep);
    });
    __syncthreads();

    tile.for_each(reach(0, 0, 0, 0), [&](int i, int j) {
      const Site at = shared_site(i, j);
      HEATS ? mixing_site(step, &at, sweep) : momentum_update_site(step, &at, sweep);
    });
  }

  template <typename Tile>
  static __device__ __forceinline__ void compute(const Tile &tile) {
    advect_cells(tile);
    __syncthreads();
    advect_nodes(tile);
  }
};

// After the second sweep, with conserve_energy.
struct HeatingTile {
  static constexpr int WIDTH = 64, HEIGHT = 4, THREADS = 256, BLOCKS_PER_MULTIPROCESSOR = 8;
  enum { PLANES = 1 };

  static __host__ __device__ Reach rim() { return reach(0, 0, 0, 0); }

  template <typename Tile>
  static __device__ __forceinline__ void compute(const Tile &tile) {
    tile.for_each(rim(), [&](int i, int j) {
      const Site at = tile.frame.site(i, j);
      put(&at, ENERGY, heated(&at, get(&at, ENERGY, 0, 0)));
    });
  }
};
