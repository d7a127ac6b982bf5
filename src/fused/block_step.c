#include "fused/block_step.h"

#include "fused/block_edges.h"
#include "kernels/cfl.h"
#include "kernels/reset_field.h"

enum { TURNS_BETWEEN_POLLS = 4, FEW_VECTORS = 4 };

// Columns are numbered from the block's first here, as they are in its slots.
typedef struct {
  // The block's parts take turns, and a search must meet its cells in order. So each has its own.
  DtSearch search[PART_COUNT];
  StepConstants step;
  const Patch *patch;
  const Block *block;
  BlockParts parts;
  March march;
} Walk;

static View slot_view(Walk *w, int version, int first_row) {
  return (View){w->block->slots + SLOT_MARGIN, row_offset_of(&w->march, version, first_row)};
}

static double *slot_row(Walk *w, int version, int j) {
  return w->block->slots + SLOT_MARGIN + *row_offset_of(&w->march, version, j);
}

static View state_view(const Walk *w, Field field, int first_row) {
  return (View){w->patch->field[field] + w->block->cells.lo[X], w->patch->row_offset + first_row};
}

static void view_inputs(Walk *w, Views *views, int first_row) {
  const Dataflow *flow = w->block->flow;
  const Input *reads = flow->stages.stage[w->march.stage].reads;
#ifndef NDEBUG
  *views = (Views){0}; // so that a field which the stage did not declare faults
#endif
  views->first_row = first_row;
  for (int k = 0; reads[k].field; k++) {
    const int version = flow->input[w->march.stage][k];
    views->in[reads[k].field] = version == OLD_STATE ? state_view(w, reads[k].field, first_row)
                                                     : slot_view(w, version, first_row);
  }
}

// The extra lanes land in the slot's margins, where they do no harm. Aligned vectors are quicker,
// but in a short row it matters more to have few.
static Box whole_vectors(Box box) {
  if (box_length(box, X) > FEW_VECTORS * LANES) box.lo[X] = round_down(box.lo[X], LANES);
  box.hi[X] = box.lo[X] + round_up(box_length(box, X), LANES);
  return box;
}

// A debug build fills a stage's rows with NaN before it runs, and then all but what it was due to
// compute. So a field that it does not write shows, and so does a read beyond a declared stencil.
static void poison_rows(Walk *w, Box spared) {
#ifndef NDEBUG
  FOR_EACH_OUTPUT (v, w->block->flow, w->march.stage) {
    const int end = spared.hi[X] + extra_face(w->block->flow->version[v].field, X);
    for (int j = w->march.rows[v].from; j < w->march.rows[v].to; j++)
      for (int i = -SLOT_MARGIN; i < box_length(w->block->cells, X) + SLOT_MARGIN; i++)
        if (box_is_empty(spared) || i < spared.lo[X] || i >= end) slot_row(w, v, j)[i] = NAN;
  }
#else
  (void)w, (void)spared;
#endif
}

static void fill_ghosts(Walk *w, int version) {
  const Rows *made = &w->march.rows[version];
  const Ghosts *columns = &made->ghosts[X], *rows = &made->ghosts[Y];
  for (const Ghost *ghost = columns->ghost; ghost < columns->ghost + columns->count; ghost++) {
    for (int j = made->from; j < made->to; j++) {
      double *row = slot_row(w, version, j);
      row[ghost->index] = ghost_value(ghost->source, j, row[ghost->source.index]);
    }
  }
  for (const Ghost *ghost = rows->ghost; ghost < rows->ghost + rows->count; ghost++) {
    if (!is_in_turn(made, ghost->source.index)) continue;
    const double *restrict from = slot_row(w, version, ghost->source.index);
    double *restrict to = slot_row(w, version, ghost->index);
    const Box needed = w->march.extents.needed[version];
    for (int i = needed.lo[X]; i < needed.hi[X]; i++)
      to[i] = ghost_value(ghost->source, i, from[i]);
  }
}

// As many rows as the box has, which the first stage is to read next.
static void view_upcoming(const Walk *w, Views *views, Box box) {
  const int highest = w->patch->chunk.cells.hi[Y] - box_length(box, Y);
  const int first_row = max_int(min_int(w->march.next_row[0] + 1, highest), box.lo[Y]);
  for (Field field = DENSITY; field < DENSITY + STATE_FIELD_COUNT; field++)
    views->upcoming[field - DENSITY] = state_view(w, field, first_row);
}

static void compute(Walk *w, const Stage *stage, Box box) {
  const March *m = &w->march;
  Views views;
  view_inputs(w, &views, box.lo[Y]);
  view_upcoming(w, &views, box);
  Box covered = box;
  FOR_EACH_OUTPUT (v, m->flow, m->stage) {
    const Field field = m->flow->version[v].field;
    views.out[field] = slot_view(w, v, box.lo[Y]);
    covered.hi[X] = max_int(covered.hi[X], box.hi[X] + extra_face(field, X));
  }
  const bool resumes = resumes_at(m, box.lo[Y]);
  poison_rows(w, (Box){0});
  stage->row(&w->step,
             &(Row){&views, whole_vectors(covered), w->block->slots + m->saved[m->stage], resumes});
  poison_rows(w, box);
  FOR_EACH_OUTPUT (v, m->flow, m->stage) fill_ghosts(w, v);
}

// Runs a loop that writes the new state: in place, or where the block holds its edges.
static void store_state(Walk *w, RowFunction *loop, Box all) {
  for (int part = 0; part < PART_COUNT; part++) {
    const Box whole = box_shift(w->parts.box[part], -w->block->cells.lo[X], 0);
    const Box box = box_overlap(all, whole);
    if (box_is_empty(box)) continue;
    Views views;
    view_inputs(w, &views, box.lo[Y]);
    ptrdiff_t held_offset[WINDOW_ROWS];
    for (int j = box.lo[Y]; j < box.hi[Y]; j++)
      held_offset[j - box.lo[Y]] =
          (ptrdiff_t)(j - whole.lo[Y]) * box_length(whole, X) - whole.lo[X];
    for (Field field = DENSITY; field < DENSITY + STATE_FIELD_COUNT; field++)
      views.out[field] =
          part == MIDDLE ? state_view(w, field, box.lo[Y])
                         : (View){held_field(&w->parts, part, field, w->block->held), held_offset};
    loop(&w->step, &(Row){&views, box, &w->search[part], false});
  }
}

ROW_LOOP store_nodes_row(UNUSED const StepConstants *restrict step, const Row *restrict row) {
  ALONG_ROW(row, at, copy_state(at, VELOCITIES, 0));
}

// The chunk's last column and row of nodes belong to no cell.
static void finish(Walk *w, const Stage *stage, Box box) {
  const Box cells = w->block->cells, chunk = w->patch->chunk.cells;
  store_state(w, stage->row, box);
  if (cells.hi[X] == chunk.hi[X])
    store_state(w, store_nodes_row, box_from(box.hi[X], box.hi[X] + 1, box.lo[Y], box.hi[Y]));
  if (box.hi[Y] == chunk.hi[Y])
    store_state(w, store_nodes_row, box_from(0, box.hi[X] + 1, box.hi[Y], box.hi[Y] + 1));
}

DtLimit block_step(const Patch *patch, const StepConstants *step, const Block *block) {
  Walk w; // too large to clear for each block
  w.patch = patch;
  w.block = block;
  w.parts = block_parts(&patch->chunk, block->cells);
  for (int part = 0; part < PART_COUNT; part++) w.search[part] = new_search();
  Chunk shifted = patch->chunk;
  shifted.bounds = box_shift(shifted.bounds, -block->cells.lo[X], 0);
  if (shifted.ring[Y]) shifted.ring[Y] += block->cells.lo[X];
  w.step = *step;
  w.step.sides = side_nodes(&shifted, patch->gravity);
  march_start(&w.march, block->flow, &shifted, box_shift(block->cells, -block->cells.lo[X], 0),
              block->stride);

  double before = block->samples ? recorder_now(patch->recorder) : 0;
  for (int64_t turn = 0; march_on(&w.march); turn++) {
    const Stage *stage = &block->flow->stages.stage[w.march.stage];
    Box box = w.march.extents.computed[w.march.stage];
    box.lo[Y] = w.march.from, box.hi[Y] = w.march.to;
    (is_last(stage) ? finish : compute)(&w, stage, box);
    if (block->poll && turn % TURNS_BETWEEN_POLLS == 0) block->poll->call(block->poll->context);
    if (!block->samples) continue;
    const double now = recorder_now(patch->recorder);
    record_sample(block->samples, stage->loop, box_area(whole_vectors(box)), now - before);
    before = now;
  }

  DtLimit limit = no_limit();
  for (int part = 0; part < PART_COUNT; part++) limit = tighter(w.search[part].limit, limit);
  limit.i += block->cells.lo[X];
  return limit;
}
