// The march up a block: whose turn it is, and where each row is kept. It touches no values.
//
// The last stage advances a few rows at a time, and every other keeps its lead over that one. A row
// takes the slot that was given up last, which is still in cache, and gives it up after its last
// reader.
#pragma once

#include "fused/dataflow.h"
#include "fused/marching.h"
#include "mesh/boundary.h"

enum { MAX_ROWS_AT_ONCE = 16, WINDOW_ROWS = 64, MAX_SLOTS = 1024 };

// On either side of a slot's row: a field's margin, and the vectors by which a loop may lead.
enum { SLOT_MARGIN = MARGIN_COLUMNS + (FAR_AHEAD - HERE) * VALUES_PER_CACHE_LINE };

typedef struct {
  int rows_at_once;
  ptrdiff_t slot_pitch; // values from one slot to the next
} Stride;

// A row or a column beyond a side of the mesh.
typedef struct {
  int index;
  GhostSource source;
} Ghost;

typedef struct {
  Ghost ghost[2 * KERNEL_REACH];
  int count;
} Ghosts;

// The rows of one version.
typedef struct {
  int oldest, wanted; // the lowest that has a slot, and that a reader has yet to read
  int from, to;       // those that its maker's latest turn makes
  Ghosts ghosts[AXES];
} Rows;

typedef struct {
  const Dataflow *flow;
  Stride stride;
  Extents extents;
  int stage, from, to; // the turn: this stage computes these rows

  int top, end;   // the last stage's rows: up to where they are due, and where they end
  int first_safe; // with the rows up to here, the ghosts below the mesh can be made
  int next_row[MAX_STAGES];
  ptrdiff_t saved[MAX_STAGES]; // where a stage keeps what it carries from row to row
  Rows rows[MAX_VERSIONS];
  int window_start; // the first row in `offset`
  ptrdiff_t offset[MAX_VERSIONS][WINDOW_ROWS];
  ptrdiff_t spare[MAX_SLOTS];
  int spare_count, slot_count;
} March;

void march_start(March *march, const Dataflow *flow, const Chunk *chunk, Box cells, Stride stride);

// Goes on to the next turn, if there is one. Its rows have slots, and so have the ghost rows that
// copy them.
bool march_on(March *march);

// Where a version's row is, from the first slot. The rows near it come before and after.
INLINE ptrdiff_t *row_offset_of(March *march, int version, int j) {
  assert(j >= march->window_start && j < march->window_start + WINDOW_ROWS);
  return &march->offset[version][j - march->window_start];
}

INLINE bool is_in_turn(const Rows *rows, int j) {
  return rows->from <= j && j < rows->to;
}

// Whether the turn's stage has been through the row below `j`.
INLINE bool resumes_at(const March *march, int j) {
  return j > march->extents.computed[march->stage].lo[Y];
}

// The lowest row that it reads from row `j` on. Only its lead-in reaches as low as its stencil.
INLINE int lowest_read(const March *march, int j, Input read) {
  const bool carries = saved_rows(march->flow->stages.stage[march->stage].carried) > 0;
  return j + min_int(read.reach.lo[Y] + (carries && resumes_at(march, j)), 0);
}

// The slots that a block takes; and, without marching, a bound on that for any block.
int slots_for(const Dataflow *flow, const Chunk *chunk, Box cells, Stride stride);
int most_slots(const Dataflow *flow, Stride stride);
