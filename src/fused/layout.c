#include "fused/layout.h"

#include "base/memory.h"
#include "fused/block_edges.h"
#include "fused/blocks.h"

enum {
  MAX_ZONES = 5,
  // A block takes several rows a call, to spread the call's cost over up to this many values.
  VALUES_PER_CALL = LANES < VALUES_PER_CACHE_LINE ? 4096 : 2048,
};

// Boxes that are each cut into blocks. Under a split the first is the interior.
typedef struct {
  Box box[MAX_ZONES];
  Blocks blocks[MAX_ZONES];
  int count;
} Zones;

static Box interior_of(const Chunk *chunk) {
  Box box = chunk->cells;
  for (Axis axis = X; axis < AXES; axis++) {
    const int unit = axis == X ? VALUES_PER_CACHE_LINE : 1;
    if (has_neighbour(chunk, axis, LOW)) box.lo[axis] = round_up(chunk->reach, unit);
    if (has_neighbour(chunk, axis, HIGH))
      box.hi[axis] = round_down(box.hi[axis] - chunk->reach, unit);
  }
  return box;
}

static Zones zones_of(LayoutRequest request) {
  const Box all = request.chunk->cells, in = request.is_split ? interior_of(request.chunk) : all;
  const Box boxes[MAX_ZONES] = {
      in,
      box_from(all.lo[X], all.hi[X], all.lo[Y], in.lo[Y]),
      box_from(all.lo[X], all.hi[X], in.hi[Y], all.hi[Y]),
      box_from(all.lo[X], in.lo[X], in.lo[Y], in.hi[Y]),
      box_from(in.hi[X], all.hi[X], in.lo[Y], in.hi[Y]),
  };
  Zones zones = {.count = 0};
  for (int k = 0; k < MAX_ZONES && !box_is_empty(in); k++) {
    if (box_is_empty(boxes[k])) continue;
    zones.box[zones.count] = boxes[k];
    zones.blocks[zones.count++] = blocks_for(boxes[k], request.threads, request.largest_block);
  }
  return zones;
}

static Stride stride_for(const Blocks *blocks) {
  const int width = widest_block(blocks);
  return (Stride){min_int(max_int(VALUES_PER_CALL / width, 1), MAX_ROWS_AT_ONCE),
                  padded_pitch(width + 2 * (SLOT_MARGIN - MARGIN_COLUMNS))};
}

double layout_cost(LayoutRequest request) {
  const Zones zones = zones_of(request);
  double cost = zones.count > 0 ? 0 : INFINITY;
  for (int z = 0; z < zones.count; z++) cost += blocks_cost(&zones.blocks[z], request.threads);
  return cost;
}

double layout_bytes(LayoutRequest request) {
  const Zones zones = zones_of(request);
  double bytes = 0;
  for (int z = 0; z < zones.count; z++) {
    const Blocks *blocks = &zones.blocks[z];
    const Stride stride = stride_for(blocks);
    const double slots =
        (double)request.threads * most_slots(request.flow, stride) * (double)stride.slot_pitch;
    bytes +=
        (most_held_values(request.chunk, zones.box[z], blocks->count) + slots) * sizeof(double) +
        (double)block_count(blocks) * sizeof(LaidBlock);
  }
  return bytes;
}

static void make_room_for(Layout *layout, LayoutRequest request, Box cells, Stride stride) {
  for (Axis first = X; first < AXES; first++) {
    const int64_t values =
        slots_for(&request.flow[first], request.chunk, cells, stride) * stride.slot_pitch;
    if (values > layout->slot_values) layout->slot_values = values;
  }
}

Layout layout_create(LayoutRequest request, Error *error) {
  const Zones zones = zones_of(request);
  int64_t count = 0;
  for (int z = 0; z < zones.count; z++) count += block_count(&zones.blocks[z]);
  Layout layout = {.block = memory_try_new((size_t)count, sizeof(LaidBlock), error)};

  for (int z = 0; z < zones.count && layout.block; z++) {
    const Blocks *blocks = &zones.blocks[z];
    const int *corner = zones.box[z].lo;
    const Stride stride = stride_for(blocks);
    for (int64_t b = 0; b < block_count(blocks); b++) {
      const Box cells = box_shift(block_cells(blocks, b), corner[X], corner[Y]);
      layout.block[layout.block_count++] = (LaidBlock){cells, layout.held_values, stride};
      // The blocks of a band all march alike.
      if (b % blocks->count[X] == 0) make_room_for(&layout, request, cells, stride);
      layout.held_values += block_parts(request.chunk, cells).start[EDGE_COUNT];
    }
    if (z == 0 && request.is_split) layout.interior_count = layout.block_count;
  }
  return layout;
}
