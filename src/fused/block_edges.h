// The state is updated in place. A block's last stage runs behind all its own reads, but the blocks
// around it read its edges too. So those are held aside until every block is done.
#pragma once

#include "mesh/patch.h"

enum { BOTTOM_EDGE, TOP_EDGE, LEFT_EDGE, RIGHT_EDGE, EDGE_COUNT, MIDDLE = EDGE_COUNT, PART_COUNT };

// Disjoint boxes that cover a block's cells and nodes. An edge on the chunk's own edge is empty.
typedef struct {
  Box box[PART_COUNT];
  // Where each edge's values start, among the block's held values; and last, how many there are.
  // An edge has each field of the state in turn, row by row.
  int64_t start[PART_COUNT];
} BlockParts;

BlockParts block_parts(const Chunk *chunk, Box cells);

// At most the held values of a box of cells that is cut into so many blocks along each axis.
double most_held_values(const Chunk *chunk, Box cells, const int blocks[AXES]);

INLINE double *held_field(const BlockParts *parts, int edge, Field field, double *held) {
  return held + parts->start[edge] + (field - DENSITY) * box_area(parts->box[edge]);
}

// Copies a block's held edges into the state.
void release_edges(const Patch *patch, Box cells, double *held);
