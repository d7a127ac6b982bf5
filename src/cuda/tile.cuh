// A block's piece of the mesh, with a rim that it recomputes, and planes of shared memory that
// hold the intermediate fields over both. Inputs come from device memory, through the cache.
#pragma once

#include "cuda/grid.cuh"
#include "kernels/passes.h"
#include "mesh/boundary.h"

// All that passes from tile to tile, but for the heat.
constexpr FieldSet TILES_RESULTS = NEW_STATE_FIELDS | SET_OF(XVOLUME_FLUX) | SET_OF(YVOLUME_FLUX);

// How far beyond a tile's own box any of `fields` is needed, if `passes` are the last that it runs.
DERIVED Reach rim_for(Passes passes, Variant variant, FieldSet fields) {
  Needs needs = NO_NEEDS;
  add_need(&needs, TILES_RESULTS, ORIGIN);
  work_back_through(&needs, passes, variant);
  return reach_of(box_needed(&needs, fields));
}

// The same, as a constant, for the passes from FIRST to the end of their tile.
template <Variant VARIANT, int FIRST, FieldSet FIELDS>
__host__ __device__ __forceinline__ Reach rim_before() {
  constexpr int last = FIRST <= PASS(pdv_corrector) ? PASS(pdv_corrector) : PASS(advec_mom_update);
  constexpr Reach rim = rim_for(passes_from(FIRST, last), VARIANT, FIELDS);
  return rim;
}

// Takes a formula's results into registers, so that no store comes between the loads of the next.
struct Registers {
  double value[FIELD_COUNT];

  __device__ __forceinline__ void take(Site &at, FieldSet fields) {
#pragma unroll
    for (int k = 0; k < FIELD_COUNT; k++)
      if (fields & SET_OF(k)) at.out[k] = &value[k];
  }

  // As the fields `shift` further on.
  __device__ __forceinline__ void store(const Site &at, FieldSet fields, int shift) const {
#pragma unroll
    for (int k = 0; k < FIELD_COUNT; k++)
      if (fields & SET_OF(k)) put(&at, static_cast<Field>(k + shift), value[k]);
  }
};

// A Shape gives WIDTH and HEIGHT (rim included), THREADS, PLANES, rim() and compute(),
// and the BLOCKS_PER_MULTIPROCESSOR that its registers must allow for. Few tiles are near a
// wall, and the others are compiled without any test for one.
template <typename Shape, bool NEAR_WALL>
struct Tile {
  const Frame &frame;
  Box own;

  // Calls `visit(i, j)` over the tile's own box grown by `by`, which must be within the rim.
  template <typename Visit>
  __device__ __forceinline__ void for_each(Reach by, Visit visit) const {
    static_assert(Shape::THREADS % Shape::WIDTH == 0, "each thread keeps to one column");
    constexpr int ROWS_AT_ONCE = Shape::THREADS / Shape::WIDTH;
    const Box box = box_grow(own, by);
    const int i = first(X) + thread_number() % Shape::WIDTH;
    if (!box_spans(box, X, i)) return;
#pragma unroll
    for (int row = 0; row < Shape::HEIGHT; row += ROWS_AT_ONCE) {
      const int j = first(Y) + row + thread_number() / Shape::WIDTH;
      if (box_spans(box, Y, j)) visit(i, j);
    }
  }

  __device__ __forceinline__ int first(Axis axis) const {
    return own.lo[axis] + Shape::rim().lo[axis];
  }

  __device__ __forceinline__ double *cell(int plane, int i, int j) const {
    const int index = (plane * Shape::HEIGHT + j - first(Y)) * Shape::WIDTH + i - first(X);
    return shared_memory + index;
  }

  // From now on `at` reads `field` from a plane, and writes it there.
  __device__ __forceinline__ void share(Site &at, Field field, int plane) const {
    at.in[field] = at.out[field] = cell(plane, at.i, at.j);
    at.pitch[field] = Shape::WIDTH;
  }

  // A ghost value is computed at its source inside the bounds, so it needs no pass of its own.
  __device__ __forceinline__ Site source_site(Field field, int i, int j) const {
    return frame.site(source(field, X, i).index, source(field, Y, j).index);
  }

  __device__ __forceinline__ double as_ghost(Field field, int i, int j, double at_source) const {
    GhostSource x = source(field, X, i), y = source(field, Y, j);
    if (!IS_ACCURATE) x.held = y.held = nullptr;
    return ghost_value(y, i, ghost_value(x, y.index, at_source));
  }

  __device__ __forceinline__ GhostSource source(Field field, Axis axis, int index) const {
    return NEAR_WALL ? side_source(&frame.chunk, field, axis, index)
                     : GhostSource{index, 1, nullptr};
  }
};

template <typename Shape>
constexpr size_t SHARED_BYTES = sizeof(double) * Shape::PLANES *Shape::WIDTH *Shape::HEIGHT;

template <typename Shape>
__global__ void LAUNCH_BOUNDS(Shape::THREADS, Shape::BLOCKS_PER_MULTIPROCESSOR, SHARED_BYTES<Shape>)
    each_tile(Frame frame, Grid grid) {
  const Box own = grid.piece(), all = box_grow(own, Shape::rim()), inside = frame.chunk.bounds;
  if (box_holds(inside, all.lo[X], all.lo[Y]) && box_holds(inside, all.hi[X] - 1, all.hi[Y] - 1))
    Shape::compute(Tile<Shape, false>{frame, own});
  else
    Shape::compute(Tile<Shape, true>{frame, own});
}

// Computes every field's values at the indices of `box`, as far as the mesh has nodes.
template <typename Shape>
void launch_tiles(const Patch *patch, Region region, Box box, double dt) {
  static_assert(SHARED_BYTES<Shape> <= size_t{48} * 1024,
                "more than every GPU gives a block unasked");
  const Reach rim = Shape::rim();
  const Grid grid(box_overlap(box, field_box(XVEL, patch->chunk.bounds)),
                  Shape::WIDTH - (rim.hi[X] - rim.lo[X]), Shape::HEIGHT - (rim.hi[Y] - rim.lo[Y]));
  launch(patch, {region, grid.blocks(), Shape::THREADS, SHARED_BYTES<Shape>}, each_tile<Shape>,
         Frame(patch, dt), grid);
}
