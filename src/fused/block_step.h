// Takes one block through a whole step, by its plan.
#pragma once

#include "fused/plan.h"

#include "backend.h"

typedef struct {
  const Dataflow *flow;
  const Plan *plan;
  Box cells;
  double *held;     // for its edges
  double *slots;    // the thread's own
  Track *samples;   // the thread's, if the stages are to be timed
  const Poll *poll; // to be called every few rows, or NULL
} Block;

// The chunk, in indices that start at the block's lowest cell.
Chunk chunk_from_block(const Chunk *chunk, Box cells);

// Updates the block's part of the state, except for the edges that it holds. Gives that part's
// limit.
DtLimit block_step(const Patch *patch, const StepConstants *step, const Block *block);
