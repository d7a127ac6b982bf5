// Filling and copying boxes of a field: the initial state, halo messages and the ghost cells.
#include "host/host.h"

#include "mesh/boundary.h"

// Below this many values, or cells within the walls, waking the threads costs more than it saves.
enum { WORTH_THREADS = 1 << 14, WALLS_WORTH_THREADS = 1 << 13 };

static double *row_start(const Patch *patch, Field field, Box box, int j) {
  return patch->field[field] + patch->row_offset[j] + box.lo[X];
}

// Rows are shared out as the kernels share them, so the first fill of a field places its pages.
void fill_box(const Patch *patch, Field field, Box box, double value) {
  const int width = box_length(box, X);
#pragma omp parallel for schedule(static) if (box_area(box) > WORTH_THREADS)
  for (int j = box.lo[Y]; j < box.hi[Y]; j++) {
    double *row = row_start(patch, field, box, j);
    for (int i = 0; i < width; i++) row[i] = value;
  }
}

void host_copy_message(const Patch *patch, const HaloMessage *message, double *buffer) {
  const Direction direction = message->direction;
  region_enter(patch->recorder, direction == OUTGOING ? REGION_PACK : REGION_UNPACK);
#pragma omp parallel if (message->length > WORTH_THREADS)
  for (int p = 0; p < message->part_count; p++) {
    const MessagePart part = message->part[p];
    const int width = box_length(part.box, X);
#pragma omp for schedule(static) nowait
    for (int j = part.box.lo[Y]; j < part.box.hi[Y]; j++) {
      double *row = row_start(patch, part.field, part.box, j);
      double *packed = buffer + part.offset + (int64_t)(j - part.box.lo[Y]) * width;
      if (direction == OUTGOING)
        memcpy(packed, row, (size_t)width * sizeof *row);
      else
        memcpy(row, packed, (size_t)width * sizeof *row);
    }
  }
  region_leave(patch->recorder);
}

static_assert(LONGEST_REACH < VALUES_PER_CACHE_LINE, "a cache line must hold a halo of nodes");

// The ghost cells at the two ends of a field's rows.
typedef struct {
  int index[2 * LONGEST_REACH], count;
  GhostSource source[2 * LONGEST_REACH];
  int stagger, period; // the second if the rows wrap, and are long enough to copy whole cache lines
} RowEnds;

INLINE void fill_row_ends(const RowEnds *ends, double *row, int j) {
  enum { LINE = VALUES_PER_CACHE_LINE };
  if (ends->period > 0) {
    memcpy(row - LINE, row - LINE + ends->period, LINE * sizeof *row);
    memcpy(row + ends->stagger + ends->period, row + ends->stagger, LINE * sizeof *row);
    return;
  }
  for (int k = 0; k < ends->count; k++)
    row[ends->index[k]] = ghost_value(ends->source[k], j, row[ends->source[k].index]);
}

static void fill_ghost_rows(const Patch *patch, Field field, Box strip, const RowEnds *ends) {
  const Box inside = box_overlap(strip, box_grow(field_box(field, ghost_free_box(&patch->chunk)),
                                                 reach(0, 0, -LONGEST_REACH, LONGEST_REACH)));
  for (int j = strip.lo[Y]; j < strip.hi[Y]; j++) {
    const GhostSource source = ghost_source(&patch->chunk, field, Y, j);
    double *restrict to = patch->field[field] + patch->row_offset[j];
    const double *restrict from = patch->field[field] + patch->row_offset[source.index];
    for (int i = inside.lo[X]; i < inside.hi[X]; i++) to[i] = ghost_value(source, i, from[i]);
    fill_row_ends(ends, to, j);
  }
}

// Each row's ghost cells are set together, while its ends are in cache. Every thread calls it.
static void fill_ghosts_with_team(const Patch *patch, Field field) {
  const Chunk *chunk = &patch->chunk;
  const int width = chunk->cells.hi[X];
  RowEnds ends = {.stagger = stagger(field, X),
                  .period = wraps(chunk, X) && width >= VALUES_PER_CACHE_LINE ? width : 0};
  Box both = {0};
  for (int side = LEFT_STRIP; side <= RIGHT_STRIP; side++) {
    const Box strip = ghost_strip(chunk, field, side);
    both = box_hull(both, strip);
    for (int i = strip.lo[X]; i < strip.hi[X]; i++, ends.count++)
      ends.index[ends.count] = i, ends.source[ends.count] = ghost_source(chunk, field, X, i);
  }
#pragma omp for schedule(static) nowait
  for (int j = both.lo[Y]; j < both.hi[Y]; j++)
    fill_row_ends(&ends, patch->field[field] + patch->row_offset[j], j);
#pragma omp for schedule(static) nowait
  for (int side = BOTTOM_STRIP; side <= TOP_STRIP; side++)
    fill_ghost_rows(patch, field, ghost_strip(chunk, field, side), &ends);
}

void apply_boundary(const Patch *patch, FieldSet fields) {
  region_enter(patch->recorder, REGION_WALLS);
#pragma omp parallel if (box_area(patch->chunk.cells) > WALLS_WORTH_THREADS)
  FOR_EACH_FIELD (field, fields) fill_ghosts_with_team(patch, field);
  region_leave(patch->recorder);
}
