// The boundary conditions: all that is known of what lies beyond a side. Every back end and
// schedule takes its ghost values from here.
#pragma once

#include "mesh/chunk.h"

// The value that a ghost cell copies, and the sign that the copy takes. Beyond an inflow side the
// state is no copy: it is `held`, by its index along the side.
typedef struct {
  int index;
  double sign;
  const double *held;
} GhostSource;

// From one line of the ring to the next.
INLINE ptrdiff_t ring_pitch(const Chunk *chunk, Axis axis) {
  return chunk->cells.hi[across(axis)] + 1 + 2 * MARGIN_COLUMNS;
}

// Where a line of the ring starts, from the first. A field's twin has the same one.
INLINE ptrdiff_t ring_line(const Chunk *chunk, Field field, Axis axis, int end) {
  const int line = end * STATE_FIELD_COUNT + (int)(field - DENSITY) % STATE_FIELD_COUNT;
  return line * ring_pitch(chunk, axis);
}

// The new normal velocity is the side's own, for gas that enters has been through the side's wave.
INLINE bool is_held(Field field, Axis axis) {
  return (STATE_FIELDS | NEW_STATE_FIELDS) & SET_OF(field) &&
         field != new_field(velocity_along(axis));
}

// Along one axis, beyond a side that is not periodic. An index within the bounds is its own source.
INLINE GhostSource side_source(const Chunk *chunk, Field field, Axis axis, int index) {
  const int first = chunk->bounds.lo[axis];
  const int last = chunk->bounds.hi[axis] - 1 + stagger(field, axis);
  GhostSource source = {index, 1, NULL};
  if (index >= first && index <= last) return source;

  const Side side = index < first ? chunk->side[axis][LOW] : chunk->side[axis][HIGH];
  if (side == INFLOW && is_held(field, axis))
    source.held = chunk->ring[axis] + ring_line(chunk, field, axis, index < first ? LOW : HIGH);
  if (side == REFLECT) {
    // A flux along a wall skips the cell next to it. That is no true mirror, but the published
    // answers depend on it.
    const bool repeats_edge =
        !stagger(field, axis) && (describe(field).centring == ON_CELLS || chunk->sealed_walls);
    source.index = index < first ? first + (first - index) - repeats_edge
                                 : last - (index - last) + repeats_edge;
    source.sign = (int)describe(field).reflection == axis ? -1 : 1;
  }
  source.index = min_int(max_int(source.index, first), last);
  return source;
}

// The same, but a chunk that wraps also supplies its own halo, however many times round that goes.
INLINE GhostSource ghost_source(const Chunk *chunk, Field field, Axis axis, int index) {
  if (!wraps(chunk, axis) || box_spans(field_box(field, chunk->cells), axis, index))
    return side_source(chunk, field, axis, index);
  return LITERAL(GhostSource){index - round_down(index, chunk->cells.hi[axis]), 1, NULL};
}

// The ghost rule: what a ghost holds, given its index along the side and the value at its source.
INLINE double ghost_value(GhostSource source, int along, double at_source) {
  return source.held ? source.held[along] : source.sign * at_source;
}

// Sets one ghost value. It reads no other, so the order is free.
INLINE void fill_ghost(const Chunk *chunk, Field field, double *values, int i, int j) {
  const GhostSource x = ghost_source(chunk, field, X, i), y = ghost_source(chunk, field, Y, j);
  values[j * chunk->pitch + i] =
      ghost_value(y, i, ghost_value(x, y.index, values[y.index * chunk->pitch + x.index]));
}

// The cells that ghosts are copied from, or that would be if they were within reach. Choosing
// between whole boxes here would make hipcc copy a kernel's arguments to scratch memory.
INLINE Box ghost_free_box(const Chunk *chunk) {
  Box box = chunk->bounds;
  for (Axis axis = X; axis < AXES; axis++)
    if (wraps(chunk, axis))
      box.lo[axis] = chunk->cells.lo[axis], box.hi[axis] = chunk->cells.hi[axis];
  return box;
}

enum { LEFT_STRIP, RIGHT_STRIP, BOTTOM_STRIP, TOP_STRIP, STRIP_COUNT };

// The ghost values beyond one side, along the chunk and its halo. The box is empty if that side is
// out of their reach. Corners belong to the bottom and the top.
INLINE Box ghost_strip(const Chunk *chunk, Field field, int strip) {
  const Box inside = field_box(field, ghost_free_box(chunk));
  const int dx = wraps(chunk, X) ? chunk->reach : KERNEL_REACH;
  const int dy = wraps(chunk, Y) ? chunk->reach : KERNEL_REACH;
  Box box = box_grow(inside, strip < BOTTOM_STRIP ? reach(-dx, dx, 0, 0) : reach(-dx, dx, -dy, dy));
  if (strip == LEFT_STRIP) box.hi[X] = inside.lo[X];
  if (strip == RIGHT_STRIP) box.lo[X] = inside.hi[X];
  if (strip == BOTTOM_STRIP) box.hi[Y] = inside.lo[Y];
  if (strip == TOP_STRIP) box.lo[Y] = inside.hi[Y];
  return box_overlap(box, box_widen(field_box(field, chunk->cells), chunk->reach));
}

// At most the values in a strip.
INLINE int64_t longest_strip(const Chunk *chunk) {
  const int depth = wraps(chunk, X) || wraps(chunk, Y) ? chunk->reach : KERNEL_REACH;
  return (int64_t)depth * (max_int(chunk->cells.hi[X], chunk->cells.hi[Y]) + 1 + 2 * chunk->reach);
}

// The strips of a set of fields are numbered field by field.
INLINE Field field_of_strip(FieldSet fields, int strip) {
  Field field = next_in_set(fields, 0);
  for (int k = 0; k < strip / STRIP_COUNT; k++) field = next_in_set(fields, (int)field + 1);
  return field;
}
