// The order in which a band of rows goes through the stages, and where each row is kept meanwhile.
//
// No lag is written by hand. The band advances a few rows at a time, and each stage then computes
// as many rows as the stages after it need. Rows are given slots as a compiler gives registers, so
// a slot is used again, still in cache, as soon as its last reader is done.
#pragma once

#include "fused/dataflow.h"

typedef struct {
  bool is_mirror; // copies a version's rows beyond a wall; else runs a stage
  uint8_t rows;
  uint16_t index; // of that version or stage
  int j;
} Task;

typedef struct {
  Task *task;
  int task_count;
  int row_count;
  ptrdiff_t *offsets;
  int slot_count;
} Plan;

typedef struct {
  int rows_at_once;
  ptrdiff_t slot_pitch; // values from one slot to the next
} PlanShape;

// For the rows from 0 up to `height`, in the chunk's indices.
Plan plan_create(const Dataflow *flow, const Chunk *chunk, int height, PlanShape shape,
                 Error *error);
void plan_destroy(Plan *plan);

// At most what such a plan takes, while it is made too; and the slots that it needs.
double plan_bytes(const Dataflow *flow, int height);
int most_slots(const Dataflow *flow, int rows_at_once);

// Where each row of a version is, from the first slot. It is indexed by j.
INLINE const ptrdiff_t *plan_rows(const Plan *plan, int version) {
  return plan->offsets + (ptrdiff_t)version * plan->row_count + LONGEST_REACH;
}
