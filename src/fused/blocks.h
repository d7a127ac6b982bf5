// How a rank's cells are cut into blocks for its threads. Blocks are numbered along x first.
#pragma once

#include "mesh/box.h"

typedef struct {
  int cells[AXES];
  int count[AXES];
  int unit; // along x, blocks start at multiples of this
  // Bands come in runs of this many. The first is three quarters of its run, the next ones halve
  // what is left, and the last is all of it. So threads finish on small blocks, and wait little.
  int taper;
} Blocks;

// `largest` bounds the cells in a block along each axis; zeros leave the choice to a cost model.
Blocks blocks_for(Box cells, int threads, const int largest[AXES]);

int64_t block_count(const Blocks *blocks);
Box block_cells(const Blocks *blocks, int64_t block);
int widest_block(const Blocks *blocks);

// The time that the last thread takes, in cells, by that cost model.
double blocks_cost(const Blocks *blocks, int threads);
