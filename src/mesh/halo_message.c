#include "mesh/halo_message.h"

// Both ranks compute the nodes and faces on the edge between them, so those do not travel.
static Box halo_box(const Chunk *chunk, Field field, int depth, const int offset[AXES],
                    Direction direction) {
  Box box = field_box(field, chunk->cells);
  for (Axis axis = X; axis < AXES; axis++) {
    if (offset[axis] == 0) continue;
    const int cells = chunk->cells.hi[axis], shared = stagger(field, axis);
    if (direction == OUTGOING)
      box.lo[axis] = offset[axis] < 0 ? shared : cells - depth;
    else
      box.lo[axis] = offset[axis] < 0 ? -depth : cells + shared;
    box.hi[axis] = box.lo[axis] + depth;
  }
  return box;
}

HaloMessage halo_message(const Chunk *chunk, FieldSet fields, int depth, const int offset[AXES],
                         Direction direction) {
  HaloMessage message = {.direction = direction};
  FOR_EACH_FIELD (field, fields) {
    const Box box = halo_box(chunk, field, depth, offset, direction);
    message.part[message.part_count++] = (MessagePart){field, box, message.length};
    message.length += box_area(box);
  }
  return message;
}
