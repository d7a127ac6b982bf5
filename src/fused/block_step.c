#include "fused/block_step.h"

#include "fused/block_edges.h"
#include "fused/blocks.h"
#include "mesh/boundary.h"
#include "fused/dt_sieve.h"

enum { TASKS_BETWEEN_POLLS = 4 * STAGE_COUNT, FEW_VECTORS = 4 };

// One value beyond a side wall, which is set in each row of a version.
typedef struct {
  const ptrdiff_t *row_offset;
  int i;
  GhostSource source;
} Mirror;

typedef struct {
  Views views;
  Box box; // what it computes, widened to whole vectors
  int mirror_count;
  Mirror mirror[FIELD_COUNT * 2 * KERNEL_REACH];
} BoundStage;

// Where the final stages write one part of the block. Each has a search of its own, because the
// parts take turns, and a search must meet its cells in order.
typedef struct {
  DtSieve sieve;
  Box box;
  View out[STATE_FIELD_COUNT];
} Destination;

// Indices start at the block's lowest cell here, so that one plan serves many blocks.
typedef struct {
  const Block *block;
  const StepConstants *step;
  Chunk chunk;
  Extents extents;
  BoundStage stage[STAGE_COUNT];
  Destination destination[PART_COUNT];
  int destination_count;
  ptrdiff_t held_rows[EDGE_COUNT][TALLEST_BLOCK + 1];
} Run;

static Box from_block(Box box, Box cells) {
  return box_grow(box, reach(-cells.lo[X], -cells.lo[X], -cells.lo[Y], -cells.lo[Y]));
}

Chunk chunk_from_block(const Chunk *chunk, Box cells) {
  Chunk moved = *chunk;
  moved.cells = from_block(chunk->cells, cells);
  moved.domain = from_block(chunk->domain, cells);
  moved.bounds = from_block(chunk->bounds, cells);
  return moved;
}

static View slot_view(const Block *block, int version) {
  return (View){block->slots + MARGIN_COLUMNS, plan_rows(block->plan, version)};
}

static double *slot_row(const Block *block, int version, int j) {
  const View view = slot_view(block, version);
  return view.base + view.row_offset[j];
}

static View memory_view(const Patch *patch, const Block *block, Field field) {
  const int *lo = block->cells.lo;
  return (View){patch->field[field] + lo[X], patch->row_offset + lo[Y]};
}

static void add_mirrors(const Run *run, int version, BoundStage *stage) {
  const Field field = run->block->flow->version[version].field;
  if (!is_mirrored(field)) return;
  const Box needed = run->extents.needed[version], inside = field_box(field, run->chunk.bounds);
  const int beyond[2][2] = {{needed.lo[X], inside.lo[X]}, {inside.hi[X], needed.hi[X]}};
  for (int side = 0; side < 2; side++)
    for (int i = beyond[side][0]; i < beyond[side][1]; i++)
      stage->mirror[stage->mirror_count++] =
          (Mirror){plan_rows(run->block->plan, version), i, side_source(&run->chunk, field, X, i)};
}

// The extra lanes land in the slot's margins, where they do no harm. Aligned vectors are quicker,
// but in a short row it matters more to have few.
static Box whole_vectors(Box box) {
  if (box_length(box, X) > FEW_VECTORS * LANES) box.lo[X] = round_down(box.lo[X], LANES);
  box.hi[X] = box.lo[X] + round_up(box_length(box, X), LANES);
  return box;
}

static void bind_stage(Run *run, const Patch *patch, int n) {
  const Block *block = run->block;
  const Node *node = &block->flow->node[n];
  BoundStage *stage = &run->stage[n];
#ifndef NDEBUG
  stage->views = (Views){0}; // so that a field which the stage did not declare faults
#endif
  for (int k = 0; k < node->input_count; k++) {
    const Field field = node->stage.reads[k].field;
    stage->views.in[field] = node->input[k] == IN_MEMORY ? memory_view(patch, block, field)
                                                         : slot_view(block, node->input[k]);
  }
  stage->box = node->is_final ? run->extents.computed[n] : whole_vectors(run->extents.computed[n]);
  stage->mirror_count = 0;
  for (int k = 0; k < node->output_count && !node->is_final; k++) {
    stage->views.out[node->stage.writes[k]] = slot_view(block, node->output[k]);
    add_mirrors(run, node->output[k], stage);
  }
}

static void bind_destinations(Run *run, const Patch *patch) {
  const Block *block = run->block;
  const BlockParts parts = block_parts(&patch->chunk, block->cells);
  run->destination_count = 0;
  for (int part = 0; part < PART_COUNT; part++) {
    const Box box = from_block(parts.box[part], block->cells);
    if (box_is_empty(box)) continue;
    Destination *to = &run->destination[run->destination_count++];
    to->sieve = new_sieve();
    to->box = box;
    FOR_EACH_FIELD (field, STATE_FIELDS)
      to->out[field - DENSITY] =
          part == MIDDLE
              ? memory_view(patch, block, field)
              : (View){held_field(&parts, part, field, block->held), run->held_rows[part]};
    for (int j = box.lo[Y]; j < box.hi[Y] && part != MIDDLE; j++)
      run->held_rows[part][j] = (ptrdiff_t)(j - box.lo[Y]) * box_length(box, X) - box.lo[X];
  }
}

static void mirror_columns(const Run *run, const BoundStage *stage, Box rows) {
  double *slots = run->block->slots + MARGIN_COLUMNS;
  for (int k = 0; k < stage->mirror_count; k++) {
    const Mirror mirror = stage->mirror[k];
    for (int j = rows.lo[Y]; j < rows.hi[Y]; j++) {
      double *row = slots + mirror.row_offset[j];
      row[mirror.i] = mirror.source.sign * row[mirror.source.index];
    }
  }
}

static void mirror_row(const Run *run, int version, int j) {
  const GhostSource source =
      side_source(&run->chunk, run->block->flow->version[version].field, Y, j);
  const Box needed = run->extents.needed[version];
  const double *restrict from = slot_row(run->block, version, source.index);
  double *restrict to = slot_row(run->block, version, j);
  for (int i = needed.lo[X]; i < needed.hi[X]; i++) to[i] = source.sign * from[i];
}

// A debug build fills a stage's rows with NaN before it runs, and then all but what it was due to
// compute. So a field that it does not write shows, and so does a read beyond a declared stencil.
static void poison_rows(const Run *run, int n, Box rows, Box spared) {
#ifndef NDEBUG
  const Node *node = &run->block->flow->node[n];
  const int end = box_length(run->block->cells, X) + MARGIN_COLUMNS;
  for (int k = 0; k < node->output_count; k++)
    for (int j = rows.lo[Y]; j < rows.hi[Y]; j++)
      for (int i = -MARGIN_COLUMNS; i < end; i++)
        if (!box_spans(spared, X, i)) slot_row(run->block, node->output[k], j)[i] = NAN;
#else
  (void)run, (void)n, (void)rows, (void)spared;
#endif
}

static void run_stage(Run *run, Task task) {
  const Node *node = &run->block->flow->node[task.index];
  BoundStage *stage = &run->stage[task.index];
  const Box rows = box_from(stage->box.lo[X], stage->box.hi[X], task.j, task.j + task.rows);
  if (!node->is_final) {
    // Only the first: the slots of the others may still hold rows that are to be read.
    poison_rows(run, task.index, box_from(0, 0, task.j, task.j + 1), (Box){0});
    node->stage.row(run->step, &(Row){&stage->views, rows, NULL});
    poison_rows(run, task.index, rows, run->extents.computed[task.index]);
    mirror_columns(run, stage, rows);
    return;
  }
  for (Destination *to = run->destination; to < run->destination + run->destination_count; to++) {
    const Row row = {&stage->views, box_overlap(rows, to->box), &to->sieve};
    if (box_is_empty(row.box)) continue;
    memcpy(&stage->views.out[DENSITY], to->out, sizeof to->out);
    node->stage.row(run->step, &row);
  }
}

DtLimit block_step(const Patch *patch, const StepConstants *step, const Block *block) {
  Run run; // too large to clear for each block
  run.block = block;
  StepConstants own = *step;
  run.step = &own;
  run.chunk = chunk_from_block(&patch->chunk, block->cells);
  own.sides = side_nodes(&run.chunk);
  dataflow_extents(block->flow, &run.chunk, from_block(block->cells, block->cells), &run.extents);
  for (int n = 0; n < block->flow->stage_count; n++) bind_stage(&run, patch, n);
  bind_destinations(&run, patch);

  double before = block->samples ? recorder_now(patch->recorder) : 0;
  for (int t = 0; t < block->plan->task_count; t++) {
    const Task task = block->plan->task[t];
    if (task.is_mirror)
      mirror_row(&run, task.index, task.j);
    else
      run_stage(&run, task);
    if (block->poll && t % TASKS_BETWEEN_POLLS == 0) block->poll->call(block->poll->context);
    if (!block->samples || task.is_mirror) continue;
    const double now = recorder_now(patch->recorder);
    const int64_t values = (int64_t)task.rows * box_length(run.stage[task.index].box, X);
    record_sample(block->samples, block->flow->node[task.index].stage.loop, values, now - before);
    before = now;
  }

  DtLimit limit = no_limit();
  for (int k = 0; k < run.destination_count; k++)
    limit = tighter(run.destination[k].sieve.search.limit, limit);
  limit.i += block->cells.lo[X];
  limit.j += block->cells.lo[Y];
  return limit;
}
