// The frame of a fused step, and the whole of a small mesh. A block takes a tile, with a rim that
// it recomputes and a thread for each site. Only the tiles know of sides.
#pragma once

#include "cuda/plan.cuh"
#include "mesh/boundary.h"

namespace {

// A tile's sides include its rim. It lies along the side of the mesh that it serves.
constexpr int TILE_SHORT = 20, TILE_LONG = 32, TILE_SITES = TILE_SHORT * TILE_LONG;
constexpr int TILES_AT_ONCE = 2;

// A tile must hold the sources of its ghosts, so it is at least this deep if the mesh is.
constexpr int LEAST_DEPTH = KERNEL_REACH + 1;

template <Variant VARIANT>
constexpr size_t TILE_BYTES = sizeof(double) * TILE_SITES *PLAN<VARIANT>.planes;

// One of the four boxes of a frame.
struct Border {
  Box box;
  int pitch; // from one row of a tile to the next
  int first_block;
};

struct Borders {
  Border of[STRIP_COUNT];
};

template <Variant VARIANT>
INLINE int own_length(int pitch, Axis axis) {
  constexpr Reach rim = RIM<VARIANT>;
  return axis == X ? pitch - (rim.hi[X] - rim.lo[X]) : TILE_SITES / pitch - (rim.hi[Y] - rim.lo[Y]);
}

// One thread's site in a tile.
template <Variant VARIANT>
struct Tile {
  static constexpr int VALUES = PLAN<VARIANT>.values;

  const Frame &frame;
  Box own;
  int pitch, i, j;
  real unshared[VALUES]; // the values that have no plane

  template <int VALUE>
  DEVICE real &value(int di, int dj) {
    constexpr int plane = PLAN<VARIANT>.value[VALUE].plane;
    if constexpr (plane == NO_PLANE) return unshared[VALUE];
    return shared_memory[plane * TILE_SITES + thread_number() + dj * pitch + di];
  }

  // Ghosts cut short the chain of needs, so nothing is needed further out than they go.
  template <int STAGE>
  DEVICE bool is_due() const {
    constexpr Box need = PLAN<VARIANT>.stage[STAGE].need;
    return box_holds(box_grow(own, reach_of(need)), i, j) &&
           box_holds(box_widen(field_box(XVEL, frame.chunk.bounds), KERNEL_REACH), i, j);
  }

  DEVICE void load() {
    if (!is_due<LOAD>()) return;
    for_constants<0, STATE_FIELD_COUNT>([&](auto k) LAMBDA {
      constexpr Field field = PLAN<VARIANT>.value[k.value].field;
      value<k.value>(0, 0) = *in_memory(frame, field, i, j);
    });
  }

  template <int VALUE>
  DEVICE void apply_ghost_rule() {
    constexpr Value v = PLAN<VARIANT>.value[VALUE];
    GhostSource x = side_source(&frame.chunk, v.field, X, i);
    GhostSource y = side_source(&frame.chunk, v.field, Y, j);
    if (!is_due<v.maker>() || (x.index == i && y.index == j)) return;
    if (!(VARIANT & FED)) x.held = y.held = nullptr;
    const real at_source = value<VALUE>(x.index - i, y.index - j);
    value<VALUE>(0, 0) = ghost_value(y, i, ghost_value(x, y.index, at_source));
  }

  template <int STAGE>
  DEVICE void meet_other_sites() {
    __syncthreads();
    constexpr uint64_t ghosted = PLAN<VARIANT>.stage[STAGE].ghosted;
    if constexpr (ghosted != 0) {
      if (!box_holds(frame.chunk.bounds, i, j))
        for_members<ghosted>([&](auto k) LAMBDA { apply_ghost_rule<k.value>(); });
      __syncthreads();
    }
  }

  DEVICE void take_step() {
    load();
    for_constants<LOAD + 1, STAGES>([&](auto s) LAMBDA {
      if constexpr (PLAN<VARIANT>.stage[s.value].tile_waits) meet_other_sites<s.value>();
      if (!is_due<s.value>()) return;
      run_stage<VARIANT, s.value>(
          frame, own, i, j, [&](auto k, int di, int dj) LAMBDA { return value<k.value>(di, dj); },
          [&](auto k, real result) LAMBDA { value<k.value>(0, 0) = result; });
    });
  }
};

// The last tile along each axis overlaps the one before, so that it is no sliver.
DEVICE int tile_start(Box box, Axis axis, int number, int length) {
  return max_int(box.lo[axis], min_int(box.lo[axis] + number * length, box.hi[axis] - length));
}

template <Variant VARIANT>
__global__ void LAUNCH_BOUNDS(TILE_SITES, TILES_AT_ONCE, TILE_BYTES<VARIANT>)
    tiles(const GRID_CONSTANT Frame frame, const GRID_CONSTANT Borders borders) {
  constexpr Reach rim = RIM<VARIANT>;
  const int block = static_cast<int>(blockIdx.x);
  int which = 0;
#pragma unroll
  for (int k = 1; k < STRIP_COUNT; k++) which += block >= borders.of[k].first_block;
  const Border &border = borders.of[which];
  const int pitch = border.pitch, number = block - border.first_block;
  const int width = own_length<VARIANT>(pitch, X), height = own_length<VARIANT>(pitch, Y);
  const int columns = ceiling_ratio(box_length(border.box, X), width);
  const int i = tile_start(border.box, X, number % columns, width);
  const int j = tile_start(border.box, Y, number / columns, height);
  Tile<VARIANT> tile = {frame,
                        box_overlap(border.box, box_from(i, i + width, j, j + height)),
                        pitch,
                        i + rim.lo[X] + thread_number() % pitch,
                        j + rim.lo[Y] + thread_number() / pitch,
                        {}};
  tile.take_step();
}

// The part of `all` beyond one side of `interior`, and more if that is too thin.
inline Box border_box(Box all, Box interior, int strip) {
  const Axis axis = strip < BOTTOM_STRIP ? X : Y;
  Box box = all;
  if (axis == X) box.lo[Y] = interior.lo[Y], box.hi[Y] = interior.hi[Y];
  const bool is_low = strip == LEFT_STRIP || strip == BOTTOM_STRIP;
  const int gap = is_low ? interior.lo[axis] - all.lo[axis] : all.hi[axis] - interior.hi[axis];
  const int depth = gap > 0 ? max_int(gap, LEAST_DEPTH) : 0;
  if (is_low)
    box.hi[axis] = all.lo[axis] + depth;
  else
    box.lo[axis] = all.hi[axis] - depth;
  return box_overlap(box, all);
}

// Covers what lies in `all` but not in `interior`, which may be empty.
template <Variant VARIANT>
void launch_tiles(const Patch *patch, Box all, Box interior, double dt) {
  static_assert(TILE_BYTES<VARIANT> <= MOST_SHARED_BYTES, "more than every GPU gives a block");
  bool &has_room = gpu_of(patch)->tiles_have_room[axis_in(VARIANT)];
  has_room = has_room || check(patch, allow_shared_bytes(tiles<VARIANT>, TILE_BYTES<VARIANT>),
                               "asking for shared memory");
  if (box_is_empty(interior)) interior = box_from(all.lo[X], all.hi[X], all.hi[Y], all.hi[Y]);
  Borders borders = {};
  int blocks = 0;
  for (int k = 0; k < STRIP_COUNT; k++) {
    const int pitch = k < BOTTOM_STRIP ? TILE_SHORT : TILE_LONG;
    borders.of[k] = {border_box(all, interior, k), pitch, blocks};
    const Grid grid(borders.of[k].box, own_length<VARIANT>(pitch, X),
                    own_length<VARIANT>(pitch, Y));
    blocks += static_cast<int>(grid.blocks());
  }
  launch(patch, {REGION_TILES, blocks, TILE_SITES, TILE_BYTES<VARIANT>}, tiles<VARIANT>,
         Frame(patch, dt), borders);
}

} // namespace
