// One sweep of the remap in one kernel. It reads the new state and the volume fluxes, and writes
// the state.
#pragma once

#include "cuda/tile.cuh"

#define SWEEP_PASSES PASSES_FROM(advec_cell_flux, advec_mom_update)

// Each set of formulas has its own, which the linker must not take for one.
namespace {

template <Variant VARIANT>
struct SweepTile {
  static constexpr Axis AXIS = axis_in(VARIANT);
  static constexpr int WIDTH = AXIS == X ? 64 : 32, HEIGHT = AXIS == X ? 8 : 16;
  // With heat, five blocks would leave a thread too few registers.
  static constexpr int THREADS = 256, BLOCKS_PER_MULTIPROCESSOR = heats(VARIANT) ? 4 : 5;
  // A plane is used again once the passes that read it are past.
  enum {
    MASS_FLUX_PLANE,
    DENSITY_PLANE,
    FIRST_FLUX_PLANE, // for each of the other fluxes
    MASS_BEFORE_PLANE,
    MASS_AFTER_PLANE,
    PLANES,
    NODE_FLUX_PLANE = FIRST_FLUX_PLANE,
    XFLOW_PLANE = MASS_FLUX_PLANE,
    YFLOW_PLANE = DENSITY_PLANE,
  };
  static constexpr Field MASS_FLUX = mass_flux(AXIS);
  static constexpr FieldSet FLUXES = cell_fluxes_along(AXIS);
  static_assert(count_fields(FLUXES) <= 1 + PLANES - FIRST_FLUX_PLANE, "each flux needs a plane");

  static __device__ __forceinline__ int plane_of_flux(int field) {
    const int earlier = count_fields(FLUXES & ~SET_OF(MASS_FLUX) & (SET_OF(field) - 1));
    return field == MASS_FLUX ? MASS_FLUX_PLANE : FIRST_FLUX_PLANE + earlier;
  }

  static __host__ __device__ Reach rim() {
    return rim_before<VARIANT, PASS(advec_cell_update), FLUXES>();
  }

  template <typename Tile>
  static __device__ __forceinline__ void advect_cells(const Tile &tile) {
    const StepConstants *step = &tile.frame.step;

    tile.for_each(rim(), [&](int i, int j) {
      Site at = tile.source_site(MASS_FLUX, i, j);
#pragma unroll
      for (int k = 0; k < FIELD_COUNT; k++)
        if (FLUXES & SET_OF(k)) at.out[k] = tile.cell(plane_of_flux(k), i, j);
      Registers results;
      results.take(at, SET_OF(MASS_FLUX));
      advec_cell_flux_site(step, &at, VARIANT);
      *tile.cell(MASS_FLUX_PLANE, i, j) = tile.as_ghost(MASS_FLUX, i, j, results.value[MASS_FLUX]);
    });
    __syncthreads();

    tile.for_each(rim_before<VARIANT, PASS(advec_mom_mass), NEW(CELL_STATE)>(), [&](int i, int j) {
      Site at = tile.source_site(NEW_DENSITY, i, j);
#pragma unroll
      for (int k = 0; k < FIELD_COUNT; k++)
        if (FLUXES & SET_OF(k)) tile.share(at, static_cast<Field>(k), plane_of_flux(k));
      Registers results;
      results.take(at, NEW(CELL_STATE));
      advec_cell_update_site(step, &at, VARIANT);
      *tile.cell(DENSITY_PLANE, i, j) =
          tile.as_ghost(NEW_DENSITY, i, j, results.value[NEW_DENSITY]);
      if (box_holds(tile.own, i, j))
        results.store(tile.frame.site(i, j), NEW(CELL_STATE), -STATE_FIELD_COUNT);
    });
  }

  template <typename Tile>
  static __device__ __forceinline__ void advect_nodes(const Tile &tile) {
    const StepConstants *step = &tile.frame.step;
    const auto shared_site = [&](int i, int j) {
      Site at = tile.frame.site(i, j);
      tile.share(at, MASS_FLUX, MASS_FLUX_PLANE);
      tile.share(at, NEW_DENSITY, DENSITY_PLANE);
      tile.share(at, NODE_FLUX, NODE_FLUX_PLANE);
      tile.share(at, NODE_MASS_BEFORE, MASS_BEFORE_PLANE);
      tile.share(at, NODE_MASS_AFTER, MASS_AFTER_PLANE);
      tile.share(at, XVEL_FLOW, XFLOW_PLANE);
      tile.share(at, YVEL_FLOW, YFLOW_PLANE);
      at.out[NEW_XVEL] = at.out[XVEL];
      at.out[NEW_YVEL] = at.out[YVEL];
      return at;
    };

    tile.for_each(rim_before<VARIANT, PASS(advec_mom_flow), NODE_MASSES>(), [&](int i, int j) {
      const Site at = shared_site(i, j);
      advec_mom_mass_site(step, &at, VARIANT);
    });
    __syncthreads();

    tile.for_each(rim_before<VARIANT, PASS(advec_mom_update), FLOWS>(), [&](int i, int j) {
      const Site at = shared_site(i, j);
      advec_mom_flow_site(step, &at, VARIANT);
    });
    __syncthreads();

    tile.for_each(HERE_ONLY, [&](int i, int j) {
      const Site at = shared_site(i, j);
      advec_mom_update_site(step, &at, VARIANT);
    });
  }

  template <typename Tile>
  static __device__ __forceinline__ void compute(const Tile &tile) {
    advect_cells(tile);
    __syncthreads();
    advect_nodes(tile);
  }
};

} // namespace
