#include "fused/layout.h"

#include "base/memory.h"
#include "fused/block_edges.h"
#include "fused/block_step.h"
#include "fused/blocks.h"

enum {
  MAX_ZONES = 5,
  // A block takes several rows a call, to spread the call's cost over up to this many values.
  VALUES_PER_CALL = 2048,
  MAX_ROWS_AT_ONCE = 16,
  // The blocks of a zone have few heights, and few lie near a wall.
  PLANS_PER_ZONE = 4,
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

static PlanShape shape_for(const Blocks *blocks) {
  const int width = widest_block(blocks);
  return (PlanShape){min_int(max_int(VALUES_PER_CALL / width, 1), MAX_ROWS_AT_ONCE),
                     padded_pitch(width)};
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
    const PlanShape shape = shape_for(blocks);
    const double slots = (double)request.threads * most_slots(request.flow, shape.rows_at_once) *
                         (double)shape.slot_pitch;
    bytes +=
        (most_held_values(request.chunk, zones.box[z], blocks->count) + slots) * sizeof(double) +
        (double)block_count(blocks) * sizeof(LaidBlock) +
        min_int(blocks->count[Y], PLANS_PER_ZONE) * AXES *
            plan_bytes(request.flow, box_length(block_cells(blocks, 0), Y) + 1);
  }
  return bytes;
}

static bool is_same_key(PlanKey a, PlanKey b) {
  return a.height == b.height && a.rows_below == b.rows_below && a.rows_above == b.rows_above &&
         a.has_last_nodes == b.has_last_nodes && a.shape.slot_pitch == b.shape.slot_pitch &&
         a.shape.rows_at_once == b.shape.rows_at_once;
}

// Gives the plan's index, and makes it if there is none yet.
static int plan_for(Layout *layout, LayoutRequest request, Box cells, PlanShape shape,
                    Error *error) {
  const Chunk chunk = chunk_from_block(request.chunk, cells);
  const int height = box_length(cells, Y), sight = chunk.reach + KERNEL_REACH;
  const PlanKey key = {height, min_int(-chunk.bounds.lo[Y], sight),
                       min_int(chunk.bounds.hi[Y] - height, sight), chunk.cells.hi[Y] == height,
                       shape};
  for (int k = 0; k < layout->plan_count; k++)
    if (is_same_key(layout->plan[k].key, key)) return k;

  SharedPlan *more =
      memory_try_resize(layout->plan, (size_t)layout->plan_count + 1, sizeof *more, error);
  if (!more) return 0;
  layout->plan = more;
  SharedPlan *added = &more[layout->plan_count];
  added->key = key;
  for (Axis first = X; first < AXES; first++) {
    added->by_first_sweep[first] = plan_create(&request.flow[first], &chunk, height, shape, error);
    const int64_t values = added->by_first_sweep[first].slot_count * shape.slot_pitch;
    if (values > layout->slot_values) layout->slot_values = values;
  }
  return layout->plan_count++;
}

Layout layout_create(LayoutRequest request, Error *error) {
  const Zones zones = zones_of(request);
  int64_t count = 0;
  for (int z = 0; z < zones.count; z++) count += block_count(&zones.blocks[z]);
  Layout layout = {.block = memory_try_new((size_t)count, sizeof(LaidBlock), error)};

  for (int z = 0; z < zones.count && layout.block; z++) {
    const Blocks *blocks = &zones.blocks[z];
    const int *corner = zones.box[z].lo;
    for (int64_t b = 0; b < block_count(blocks) && !failed(error); b++) {
      const Box cells =
          box_grow(block_cells(blocks, b), reach(corner[X], corner[X], corner[Y], corner[Y]));
      layout.block[layout.block_count++] = (LaidBlock){
          cells, layout.held_values, plan_for(&layout, request, cells, shape_for(blocks), error)};
      layout.held_values += block_parts(request.chunk, cells).start[EDGE_COUNT];
    }
    if (z == 0 && request.is_split) layout.interior_count = layout.block_count;
  }
  return layout;
}

void layout_destroy(Layout *layout) {
  for (int k = 0; k < layout->plan_count; k++)
    for (Axis first = X; first < AXES; first++)
      plan_destroy(&layout->plan[k].by_first_sweep[first]);
  memory_delete(layout->plan);
  memory_delete(layout->block);
}
