// Takes one block through a whole step.
#pragma once

#include "backend.h"
#include "fused/march.h"

typedef struct {
  const Dataflow *flow;
  Box cells;
  Stride stride;
  double *held;     // for its edges
  double *slots;    // the thread's own
  Track *samples;   // the thread's, if the stages are to be timed
  const Poll *poll; // to be called every few rows, or NULL
} Block;

// Updates the block's part of the state, except for the edges that it holds. Gives that part's
// limit.
DtLimit block_step(const Patch *patch, const StepConstants *step, const Block *block);
