#include "mesh/chunk.h"

ptrdiff_t padded_pitch(int width) {
  // An odd number of cache lines keeps neighbouring rows off each other's cache sets.
  const int lines = ceiling_ratio(width + 2 * MARGIN_COLUMNS, VALUES_PER_CACHE_LINE) | 1;
  return (ptrdiff_t)lines * VALUES_PER_CACHE_LINE;
}

Chunk chunk_of(const Mesh *mesh, int reach, Box cells) {
  enum { OUT_OF_REACH = 1 << 10 };
  Chunk chunk = {
      .cells = box_shift(cells, -cells.lo[X], -cells.lo[Y]),
      .domain = box_shift(mesh_box(mesh), -cells.lo[X], -cells.lo[Y]),
      .sealed_walls = mesh->sealed_walls,
      .reach = reach,
      .pitch = padded_pitch(box_length(cells, X)),
  };
  for (Axis axis = X; axis < AXES; axis++) {
    const int beyond = is_periodic(mesh, axis) ? OUT_OF_REACH : 0;
    chunk.bounds.lo[axis] = chunk.domain.lo[axis] - beyond;
    chunk.bounds.hi[axis] = chunk.domain.hi[axis] + beyond;
    for (int end = LOW; end < ENDS; end++) chunk.side[axis][end] = mesh->side[axis][end];
  }
  return chunk;
}

// Below the chunk and above it. A GPU's tile may read two rows past the halo.
static int margin_rows(const Chunk *chunk) {
  return chunk->reach + 2;
}

Box chunk_stored_box(const Chunk *chunk) {
  return box_from(-MARGIN_COLUMNS, (int)chunk->pitch - MARGIN_COLUMNS, //
                  -margin_rows(chunk), chunk->cells.hi[Y] + 1 + margin_rows(chunk));
}

size_t chunk_field_length(const Chunk *chunk) {
  return (size_t)box_area(chunk_stored_box(chunk));
}

ptrdiff_t chunk_field_origin(const Chunk *chunk) {
  return margin_rows(chunk) * chunk->pitch + MARGIN_COLUMNS;
}
