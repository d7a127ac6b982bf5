// The fused step as a graph: its stages in order, and which stage's result each one reads.
#pragma once

#include "openmp/row_loop.h"

enum { STAGE_COUNT = 19, MAX_VERSIONS = STAGE_COUNT * FIELD_COUNT, IN_MEMORY = -1 };

// A field as one stage leaves it. NEW_DENSITY, for one, has three versions in a step.
typedef struct {
  Field field;
  int maker;
} Version;

typedef struct {
  Stage stage;
  // The version behind each of the stage's reads and writes. IN_MEMORY is the old state when it is
  // read, and the next state when it is written.
  int input[FIELD_COUNT], output[FIELD_COUNT];
  int input_count, output_count;
  bool is_final;            // makes no version: it writes the next state, or finds its limit
  bool is_past_cells[AXES]; // covers only the chunk's last line of nodes, which has no cells
} Node;

typedef struct {
  Node node[STAGE_COUNT];
  Version version[MAX_VERSIONS];
  int stage_count, version_count;
} Dataflow;

void dataflow_build(Dataflow *flow, const Patch *patch, Axis first_sweep);

// What must be made, so that the final stages can cover a box of cells.
typedef struct {
  Box computed[STAGE_COUNT];
  Box needed[MAX_VERSIONS]; // includes what lies beyond the walls, and is mirrored instead
  Box state;                // what is read of the old state, as cells
} Extents;

void dataflow_extents(const Dataflow *flow, const Chunk *chunk, Box cells, Extents *extents);
