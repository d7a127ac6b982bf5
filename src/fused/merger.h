// A loop of the fused step runs several passes at once.
#pragma once

#include "fused/marching.h"
#include "kernels/passes.h"

typedef struct {
  FusedLoop loop;
  Variant variant;
  RowFunction *row; // NULL if the variant does without the loop
  Passes passes;
  Carried carried;
} Merger;

#define NOTHING_CARRIED ((Carried){0})

// A pass that has a loop to itself.
#define ALONE(loop, variant, name)                                                                 \
  { loop, variant, name##_row_for(variant), PASSES_FROM(name, name), NOTHING_CARRIED }
