// What follows for a whole step from its passes' declarations.
#pragma once

#include "mesh/patch.h"

typedef struct {
  int reach;       // the cells that it reads around a cell, and so the depth of the halo
  FieldSet fields; // that its kernels use, over whole fields
  FieldSet read_beyond[REGION_COUNT]; // a rank's own values, by each kernel up to accelerate
  Cost cost[REGION_COUNT];            // for a cell in a step; of the summary, in a call
} StepFacts;

// Of the patch, only the options of the physics need be set.
typedef StepFacts FactFinder(const Patch *patch);
FactFinder EACH_SET(, step_facts);
