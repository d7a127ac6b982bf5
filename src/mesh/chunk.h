// One rank's part of the mesh, and the layout that all its fields share. Indices are local: the
// rank's lowest cell is (0, 0).
#pragma once

#include "mesh/field.h"
#include "mesh/mesh.h"

#include <stddef.h>

enum {
  VALUES_PER_CACHE_LINE = 8,
  KERNEL_REACH = 2,   // the most that one kernel reads, and so the depth of the ghost cells
  LONGEST_REACH = 7,  // that a whole step may have
  MARGIN_COLUMNS = 16 // stored on either side: the halo rounded up to a vector, and a vector more
};

typedef struct {
  Box cells;  // the rank's own
  Box domain; // the cells of the whole mesh
  // Where the gas is. That is the domain, but past a periodic side it goes on, out of all reach.
  Box bounds;
  Side side[AXES][ENDS];
  bool sealed_walls;
  int reach;       // of a step, and so the depth of the halo
  ptrdiff_t pitch; // values from one row to the next
  // With an inflow side, the gas beyond the ends of each axis, in the back end's memory: for each
  // end and field of the state, a line of values along the side. Each points to its first's index
  // 0.
  const double *ring[AXES];
} Chunk;

// `cells` is in global indices.
Chunk chunk_of(const Mesh *mesh, int reach, Box cells);

// Whether the chunk is the whole of a periodic axis, so that its halo there is its own far side.
INLINE bool wraps(const Chunk *chunk, Axis axis) {
  return chunk->side[axis][LOW] == PERIODIC &&
         box_length(chunk->cells, axis) == box_length(chunk->domain, axis);
}

INLINE bool has_side(const Chunk *chunk, Side kind) {
  const Side *x = chunk->side[X], *y = chunk->side[Y];
  return x[LOW] == kind || x[HIGH] == kind || y[LOW] == kind || y[HIGH] == kind;
}

INLINE bool is_open(const Chunk *chunk) {
  return has_side(chunk, OUTFLOW) || has_side(chunk, INFLOW);
}

// Whether another rank has the cells beyond that end.
INLINE bool has_neighbour(const Chunk *chunk, Axis axis, int end) {
  return !wraps(chunk, axis) && (end == LOW ? chunk->bounds.lo[axis] < chunk->cells.lo[axis]
                                            : chunk->bounds.hi[axis] > chunk->cells.hi[axis]);
}

// The indices that every field has room for.
Box chunk_stored_box(const Chunk *chunk);

// The values in one field, margins included, and where (0, 0) is among them.
size_t chunk_field_length(const Chunk *chunk);
ptrdiff_t chunk_field_origin(const Chunk *chunk);

// A pitch for rows of `width` values with their margins.
ptrdiff_t padded_pitch(int width);

INLINE int global_index(const Chunk *chunk, Axis axis, int local) {
  return local - chunk->domain.lo[axis];
}

INLINE Box local_box(const Chunk *chunk, Box global) {
  return box_shift(global, chunk->domain.lo[X], chunk->domain.lo[Y]);
}

INLINE Box global_box(const Chunk *chunk, Box local) {
  return box_shift(local, -chunk->domain.lo[X], -chunk->domain.lo[Y]);
}

// The values of `field` that belong to `cells`, when `whole` is cut into such boxes. A node on an
// edge between two boxes goes to the higher one.
INLINE Box unshared_box(Field field, Box cells, Box whole) {
  return box_grow(cells, reach(0, cells.hi[X] == whole.hi[X] ? stagger(field, X) : 0, //
                               0, cells.hi[Y] == whole.hi[Y] ? stagger(field, Y) : 0));
}
