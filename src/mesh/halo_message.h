// The layout of one halo message: a box of each field, one after another, row by row.
#pragma once

#include "mesh/chunk.h"

typedef struct {
  Field field;
  Box box;
  int64_t offset;
} MessagePart;

typedef enum { OUTGOING, INCOMING } Direction;

typedef struct {
  Direction direction;
  int part_count;
  MessagePart part[FIELD_COUNT];
  int64_t length;
} HaloMessage;

// What goes to, or comes from, the neighbour at `offset` (−1, 0 or 1 along each axis).
HaloMessage halo_message(const Chunk *chunk, FieldSet fields, int depth, const int offset[AXES],
                         Direction direction);
