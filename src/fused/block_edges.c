#include "fused/block_edges.h"

// A step reads one node more than it reads cells. Along x, edges end with a cache line.
enum { EDGE_COLUMNS = VALUES_PER_CACHE_LINE };
static_assert(EDGE_COLUMNS >= LONGEST_REACH + 1, "an edge must cover all that a neighbour reads");

BlockParts block_parts(const Chunk *chunk, Box cells) {
  const Box all = unshared_box(XVEL, cells, chunk->cells);
  Box middle = all;
  for (Axis axis = X; axis < AXES; axis++) {
    const int lo = cells.lo[axis], length = box_length(cells, axis);
    if (lo > chunk->cells.lo[axis])
      middle.lo[axis] = min_int(lo + (axis == X ? EDGE_COLUMNS : chunk->reach + 1), all.hi[axis]);
    if (cells.hi[axis] < chunk->cells.hi[axis])
      middle.hi[axis] = max_int(
          lo + round_down(length - chunk->reach, axis == X ? EDGE_COLUMNS : 1), middle.lo[axis]);
  }
  BlockParts parts = {
      .box = {
          [BOTTOM_EDGE] = box_from(all.lo[X], all.hi[X], all.lo[Y], middle.lo[Y]),
          [TOP_EDGE] = box_from(all.lo[X], all.hi[X], middle.hi[Y], all.hi[Y]),
          [LEFT_EDGE] = box_from(all.lo[X], middle.lo[X], middle.lo[Y], middle.hi[Y]),
          [RIGHT_EDGE] = box_from(middle.hi[X], all.hi[X], middle.lo[Y], middle.hi[Y]),
          [MIDDLE] = middle,
      }};
  for (int edge = 0; edge < EDGE_COUNT; edge++)
    parts.start[edge + 1] = parts.start[edge] + STATE_FIELD_COUNT * box_area(parts.box[edge]);
  return parts;
}

double most_held_values(const Chunk *chunk, Box cells, const int blocks[AXES]) {
  const double width = box_length(cells, X) + 1.0, height = box_length(cells, Y) + 1.0;
  const double in_edges = blocks[X] * (2.0 * EDGE_COLUMNS + chunk->reach) * height +
                          blocks[Y] * (double)(2 * chunk->reach + 1) * width;
  return STATE_FIELD_COUNT * (in_edges < width * height ? in_edges : width * height);
}

void release_edges(const Patch *patch, Box cells, double *held) {
  const BlockParts parts = block_parts(&patch->chunk, cells);
  for (int edge = 0; edge < EDGE_COUNT; edge++) {
    FOR_EACH_FIELD (field, STATE_FIELDS) {
      const Box box = box_overlap(parts.box[edge], unshared_box(field, cells, patch->chunk.cells));
      const double *from = held_field(&parts, edge, field, held);
      for (int j = box.lo[Y]; j < box.hi[Y] && !box_is_empty(box); j++) {
        memcpy(patch->field[field] + patch->row_offset[j] + box.lo[X], from,
               (size_t)box_length(box, X) * sizeof *from);
        from += box_length(parts.box[edge], X);
      }
    }
  }
}
