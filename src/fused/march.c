#include "fused/march.h"

// No row in use, nor a ghost that copies one, is further than this from the last stage's rows.
enum { SPREAD = LONGEST_REACH + 2 * KERNEL_REACH };
static_assert(WINDOW_ROWS > MAX_ROWS_AT_ONCE + 3 * SPREAD, "a window must hold the rows in use");

static void list_ghosts(Ghosts *ghosts, const Chunk *chunk, Field field, Axis axis, Box needed) {
  const Box inside = field_box(field, chunk->bounds);
  const int beyond[ENDS][2] = {{needed.lo[axis], inside.lo[axis]},
                               {inside.hi[axis], needed.hi[axis]}};
  ghosts->count = 0;
  for (int end = LOW; end < ENDS && is_mirrored(field); end++)
    for (int index = beyond[end][0]; index < beyond[end][1]; index++)
      ghosts->ghost[ghosts->count++] = (Ghost){index, side_source(chunk, field, axis, index)};
}

void march_start(March *m, const Dataflow *flow, const Chunk *chunk, Box cells, Stride stride) {
  m->flow = flow;
  m->stride = stride;
  dataflow_extents(flow, chunk, cells, &m->extents);
  for (int n = 0; n < flow->stages.count; n++) m->next_row[n] = m->extents.computed[n].lo[Y];
  for (int v = 0; v < flow->version_count; v++) {
    const Box needed = m->extents.needed[v];
    Rows *rows = &m->rows[v];
    rows->oldest = min_int(needed.lo[Y], m->next_row[flow->version[v].maker]);
    rows->wanted = INT32_MAX;
    rows->to = m->next_row[flow->version[v].maker];
    for (Axis axis = X; axis < AXES; axis++)
      list_ghosts(&rows->ghosts[axis], chunk, flow->version[v].field, axis, needed);
  }
  m->stage = -1;
  m->top = m->next_row[0] - flow->lead[0] + stride.rows_at_once;
  m->end = cells.hi[Y];
  m->first_safe = chunk->bounds.lo[Y] + KERNEL_REACH + 1;
  m->window_start = cells.lo[Y] - SPREAD;
  m->spare_count = m->slot_count = 0;
  for (int n = 0; n < flow->stages.count; n++) {
    m->saved[n] = m->slot_count * stride.slot_pitch;
    m->slot_count += saved_rows(flow->stages.stage[n].carried);
  }
}

static void take_slot(March *m, int version, int j) {
  *row_offset_of(m, version, j) =
      m->spare_count > 0 ? m->spare[--m->spare_count] : m->slot_count++ * m->stride.slot_pitch;
  assert(m->slot_count <= MAX_SLOTS);
}

static void take_slots(March *m) {
  FOR_EACH_OUTPUT (v, m->flow, m->stage) {
    Rows *rows = &m->rows[v];
    rows->from = rows->to;
    rows->to = m->to + extra_face(m->flow->version[v].field, Y);
    for (int j = rows->from; j < rows->to; j++) take_slot(m, v, j);
    const Ghosts *ghosts = &rows->ghosts[Y];
    for (int k = 0; k < ghosts->count; k++)
      if (is_in_turn(rows, ghosts->ghost[k].source.index)) take_slot(m, v, ghosts->ghost[k].index);
  }
}

// After a stage's turn, even one with no rows.
static void give_up_slots(March *m) {
  const Input *reads = m->flow->stages.stage[m->stage].reads;
  for (int k = 0; reads[k].field; k++) {
    const int v = m->flow->input[m->stage][k];
    if (v == OLD_STATE) continue;
    Rows *rows = &m->rows[v];
    rows->wanted = min_int(rows->wanted, lowest_read(m, m->next_row[m->stage], reads[k]));
    if (m->flow->version[v].last_reader != m->stage) continue;
    const int dead_below = min_int(rows->wanted, rows->to);
    while (rows->oldest < dead_below)
      m->spare[m->spare_count++] = *row_offset_of(m, v, rows->oldest++);
    rows->wanted = INT32_MAX;
  }
}

static void advance(March *m) {
  const int unused = m->top - SPREAD - m->window_start;
  m->stage = 0;
  m->top += m->stride.rows_at_once;
  if (m->top + SPREAD <= m->window_start + WINDOW_ROWS) return;
  for (int v = 0; v < m->flow->version_count; v++)
    memmove(m->offset[v], m->offset[v] + unused,
            (size_t)(WINDOW_ROWS - unused) * sizeof(ptrdiff_t));
  m->window_start += unused;
}

// A ghost row below the mesh copies a row above its reader's, so there the stages start late.
static int due_row(const March *m) {
  const Box all = m->extents.computed[m->stage];
  const int front = m->top + m->flow->lead[m->stage];
  if (m->top >= m->end) return all.hi[Y];
  return front < m->first_safe ? all.lo[Y] : min_int(front, all.hi[Y]);
}

bool march_on(March *m) {
  do {
    if (m->stage >= 0) give_up_slots(m);
    if (++m->stage == m->flow->stages.count) {
      if (m->top >= m->end) return false;
      advance(m);
    }
    m->from = m->next_row[m->stage];
    m->to = due_row(m);
  } while (m->to <= m->from);
  m->next_row[m->stage] = m->to;
  take_slots(m);
  return true;
}

int slots_for(const Dataflow *flow, const Chunk *chunk, Box cells, Stride stride) {
  March march;
  march_start(&march, flow, chunk, cells, stride);
  while (march_on(&march)) continue;
  return march.slot_count;
}

int most_slots(const Dataflow *flow, Stride stride) {
  int slots = flow->version_count * (stride.rows_at_once + KERNEL_REACH + 2);
  for (int n = 0; n < flow->stages.count; n++) slots += saved_rows(flow->stages.stage[n].carried);
  return slots;
}
