// The fused step is a list of stages. Each is a loop along rows, and what it reads and writes
// follows from the passes that it runs. The rims, lags and buffers all follow from that.
#pragma once

#include "host/row_loop.h"

enum { MAX_STAGES = 12, MAX_INPUTS = 12, MAX_OUTPUTS = 8 };

typedef struct {
  Field field;
  Reach reach;
} Input;

// Both lists end at the first NO_FIELD.
typedef struct {
  FusedLoop loop;
  RowFunction *row;
  Input reads[MAX_INPUTS + 1];
  Field writes[MAX_OUTPUTS + 1];
  Carried carried; // if it is a marching loop
} Stage;

typedef struct {
  Stage stage[MAX_STAGES];
  int count;
} Stages;

// A stage that writes a field on faces covers cells, and makes the faces on both sides of each.
INLINE int extra_face(Field field, Axis axis) {
  return stagger(field, axis) && !stagger(field, across(axis));
}

INLINE Box covered_for(Field field, Box values) {
  return box_grow(values, reach(0, -extra_face(field, X), 0, -extra_face(field, Y)));
}

// The last stage reads the step's results under the names of the state, and stores them.
INLINE bool is_last(const Stage *stage) {
  return is_state(stage->writes[0]);
}

typedef void StageLister(Stages *stages, const Patch *patch, Axis first_sweep);
StageLister EACH_SET(, list_stages);
