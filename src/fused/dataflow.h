// What follows from the stages' stencils: whose results each one reads, and what it must cover.
#pragma once

#include "fused/stages.h"

enum { MAX_VERSIONS = 48, OLD_STATE = -1 };

// A field as one stage leaves it. NEW_DENSITY, for one, has three versions in a step.
typedef struct {
  Field field;
  int maker, last_reader; // stages
} Version;

typedef struct {
  Stages stages;
  Version version[MAX_VERSIONS];
  int version_count;
  int input[MAX_STAGES][MAX_INPUTS]; // the version behind each read, or OLD_STATE
  int first_output[MAX_STAGES + 1];  // a stage's versions end where the next one's start
  int lead[MAX_STAGES];              // the rows by which it runs ahead of the last stage
} Dataflow;

void dataflow_build(Dataflow *flow, const Patch *patch, Axis first_sweep);

#define FOR_EACH_OUTPUT(version, flow, stage)                                                      \
  for (int(version) = (flow)->first_output[stage]; (version) < (flow)->first_output[(stage) + 1];  \
       (version)++)

// What must be made, so that the last stage can cover a box of cells.
typedef struct {
  Box computed[MAX_STAGES];
  Box needed[MAX_VERSIONS]; // with the ghosts beyond the mesh's sides, which are copied instead
} Extents;

void dataflow_extents(const Dataflow *flow, const Chunk *chunk, Box cells, Extents *extents);
