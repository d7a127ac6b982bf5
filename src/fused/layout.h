// The blocks of a fused step, in the order that they are taken.
//
// A whole layout cuts the chunk at once. A split one first has the interior, which reads no halo
// and so can be computed while the messages travel, and then the frame around it. That costs some
// more recomputed cells.
#pragma once

#include "fused/march.h"

typedef struct {
  Box cells;
  int64_t held; // where its edges' values start
  Stride stride;
} LaidBlock;

typedef struct {
  LaidBlock *block;
  int64_t block_count, interior_count;
  int64_t held_values, slot_values; // of all blocks; and that one thread needs
} Layout;

typedef struct {
  const Chunk *chunk;
  const Dataflow *flow; // by the axis of the first sweep
  int threads;
  const int *largest_block; // as in blocks_for()
  bool is_split;
} LayoutRequest;

// Its blocks are to be deleted, even on failure.
Layout layout_create(LayoutRequest request, Error *error);

// Both are quick on any mesh. The cost is as in blocks_cost(), and infinite if there is no interior
// to split off. The bytes are an upper bound, and include the held edges and every thread's slots.
double layout_cost(LayoutRequest request);
double layout_bytes(LayoutRequest request);
