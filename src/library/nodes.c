#include "library/nodes.h"

#include <string.h>

static int line_length(const Chunk *chunk, Axis axis) {
  return chunk->cells.hi[across(axis)] + 1;
}

// Each part's low line is the high line of the part before it.
static void pass_line_down(const Solver *s, Rim *rim, Axis axis) {
  const int length = line_length(&s->patch.chunk, axis), dx = axis == X, dy = axis == Y;
  const int before = decomposition_neighbour(&s->decomposition, s->part, -dx, -dy),
            after = decomposition_neighbour(&s->decomposition, s->part, dx, dy);
  double *low = rim->line[axis][LOW], *high = rim->line[axis][HIGH];
  if (wraps(&s->patch.chunk, axis)) memcpy(high, low, (size_t)length * sizeof *low);
  if (after != NO_RANK) comm_receive(s->comm, high, length, after);
  if (before != NO_RANK) comm_send(s->comm, low, length, before);
  if (after != NO_RANK || before != NO_RANK) comm_wait(s->comm);
}

bool settle_rim(const Solver *s, const double *values, Rim *rim) {
  const Chunk *chunk = &s->patch.chunk;
  const size_t rows = (size_t)line_length(chunk, X), columns = (size_t)line_length(chunk, Y);
  double *room = memory_try_new(ENDS * (rows + columns), sizeof *room, s->error);
  if (!comm_agree(s->comm, s->error) || !room) {
    memory_delete(room);
    return false;
  }
  *rim = (Rim){{{room, room + rows}, {room + 2 * rows, room + 2 * rows + columns}}};
  for (size_t j = 0; j < rows; j++) {
    rim->line[X][LOW][j] = values[j * columns];
    rim->line[X][HIGH][j] = values[j * columns + columns - 1];
  }
  pass_line_down(s, rim, X);

  // The rows take their last nodes from that column, so a corner's value comes round in two moves.
  for (int end = LOW; end <= HIGH; end++) {
    const size_t j = end == LOW ? 0 : rows - 1;
    memcpy(rim->line[Y][end], values + j * columns, columns * sizeof *values);
    rim->line[Y][end][columns - 1] = rim->line[X][HIGH][j];
  }
  pass_line_down(s, rim, Y);
  rim->line[X][LOW][rows - 1] = rim->line[Y][HIGH][0];
  rim->line[X][HIGH][rows - 1] = rim->line[Y][HIGH][columns - 1];
  return true;
}

void rim_destroy(Rim *rim) {
  memory_delete(rim->line[X][LOW]);
}

bool crosses_wall(const Chunk *chunk, const Rim *rim, Axis axis) {
  for (int end = LOW; end <= HIGH && !chunk->sealed_walls; end++) {
    if (chunk->side[axis][end] != REFLECT || has_neighbour(chunk, axis, end)) continue;
    for (int k = 0; k < line_length(chunk, axis); k++)
      if (rim->line[axis][end][k] != 0) return true;
  }
  return false;
}
