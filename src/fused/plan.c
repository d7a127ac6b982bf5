#include "fused/plan.h"

#include "base/memory.h"
#include "mesh/boundary.h"

enum { RIM_ROWS = 1 + 2 * LONGEST_REACH }; // those beyond a band that its plan covers

typedef struct {
  const Dataflow *flow;
  const Chunk *chunk;
  Plan *plan;
  int *last_use;    // for each version and row: the last task that touches it
  ptrdiff_t *spare; // the slots that hold no row
  int spare_count;
} Rehearsal;

static ptrdiff_t row_index(const Plan *plan, int version, int j) {
  assert(j >= -LONGEST_REACH && j < plan->row_count - LONGEST_REACH);
  return (ptrdiff_t)version * plan->row_count + LONGEST_REACH + j;
}

static void add_task(Plan *plan, bool is_mirror, int index, int j) {
  plan->task[plan->task_count++] = (Task){is_mirror, 1, (uint16_t)index, j};
}

// Adds the ghost rows of a version that are needed now, and were not before.
static void add_mirrors(const Rehearsal *r, int version, int from, int to) {
  const Field field = r->flow->version[version].field;
  for (int j = from; j < to && is_mirrored(field); j++)
    if (!box_spans(field_box(field, r->chunk->bounds), Y, j)) add_task(r->plan, true, version, j);
}

// The rows of `now` that lie above `before`, as a box.
static Box new_rows(Box before, Box now) {
  if (box_is_empty(now)) return (Box){0};
  if (!box_is_empty(before)) now.lo[Y] = before.hi[Y];
  return now;
}

static void extents_up_to(const Rehearsal *r, int top, Extents *extents) {
  dataflow_extents(r->flow, r->chunk, box_from(0, r->chunk->cells.hi[X], 0, top), extents);
}

// Each stage only moves up. Near the top wall a ghost row can have its source lower than any row
// needed so far, so the first advance must be long enough to start every stage at its lowest row.
static int first_advance(const Rehearsal *r, int height, int rows_at_once) {
  Extents whole, first;
  extents_up_to(r, height, &whole);
  for (int top = rows_at_once; top < height; top++) {
    extents_up_to(r, top, &first);
    bool starts_lowest = true;
    for (int n = 0; n < r->flow->stage_count; n++)
      starts_lowest &=
          box_is_empty(first.computed[n]) || first.computed[n].lo[Y] == whole.computed[n].lo[Y];
    if (starts_lowest) return top;
  }
  return height;
}

// One row a task.
static void order_tasks(const Rehearsal *r, int height, int rows_at_once) {
  Extents both[2] = {0}, *before = &both[0], *now = &both[1];
  for (int top = first_advance(r, height, rows_at_once), is_done = false; !is_done;
       top += rows_at_once) {
    is_done = top >= height;
    extents_up_to(r, min_int(top, height), now);
    for (int n = 0; n < r->flow->stage_count; n++) {
      const Node *node = &r->flow->node[n];
      const Box rows = new_rows(before->computed[n], now->computed[n]);
      for (int j = rows.lo[Y]; j < rows.hi[Y]; j++) add_task(r->plan, false, n, j);
      for (int k = 0; k < node->output_count && !node->is_final; k++) {
        const Box needed = new_rows(before->needed[node->output[k]], now->needed[node->output[k]]);
        add_mirrors(r, node->output[k], needed.lo[Y], needed.hi[Y]);
      }
    }
    Extents *swapped = before;
    before = now, now = swapped;
  }
}

typedef enum { READ_ROW, WRITTEN_ROW } Access;
typedef void RowVisitor(Rehearsal *r, int task, ptrdiff_t row);

static void visit_rows(Rehearsal *r, int t, Access access, RowVisitor *visit) {
  const Task task = r->plan->task[t];
  if (task.is_mirror) {
    const int source = side_source(r->chunk, r->flow->version[task.index].field, Y, task.j).index;
    visit(r, t, row_index(r->plan, task.index, access == READ_ROW ? source : task.j));
    return;
  }
  const Node *node = &r->flow->node[task.index];
  for (int k = 0; k < node->output_count && access == WRITTEN_ROW && !node->is_final; k++)
    visit(r, t, row_index(r->plan, node->output[k], task.j));
  for (int k = 0; k < node->input_count && access == READ_ROW; k++) {
    const Reach offsets = node->stage.reads[k].reach;
    for (int dj = offsets.lo[Y]; dj <= offsets.hi[Y] && node->input[k] != IN_MEMORY; dj++)
      visit(r, t, row_index(r->plan, node->input[k], task.j + dj));
  }
}

static void note_use(Rehearsal *r, int task, ptrdiff_t row) {
  r->last_use[row] = task;
}

static void take_slot(Rehearsal *r, int task, ptrdiff_t row) {
  (void)task;
  r->plan->offsets[row] = r->spare_count ? r->spare[--r->spare_count] : r->plan->slot_count++;
}

static void free_if_dead(Rehearsal *r, int task, ptrdiff_t row) {
  if (r->last_use[row] == task) r->spare[r->spare_count++] = r->plan->offsets[row];
}

static void assign_slots(Rehearsal *r) {
  for (int t = 0; t < r->plan->task_count; t++) {
    visit_rows(r, t, READ_ROW, note_use);
    visit_rows(r, t, WRITTEN_ROW, note_use);
  }
  for (int t = 0; t < r->plan->task_count; t++) {
    visit_rows(r, t, WRITTEN_ROW, take_slot);
    visit_rows(r, t, READ_ROW, free_if_dead);
    visit_rows(r, t, WRITTEN_ROW, free_if_dead);
  }
}

// A stage's rows that follow each other become one call.
static void join_tasks(Plan *plan) {
  int count = 0;
  for (int t = 0; t < plan->task_count; t++) {
    const Task task = plan->task[t];
    Task *last = count > 0 ? &plan->task[count - 1] : NULL;
    if (last && !task.is_mirror && !last->is_mirror && last->index == task.index &&
        last->rows < UINT8_MAX)
      last->rows++;
    else
      plan->task[count++] = task;
  }
  plan->task_count = count;
}

static size_t most_tasks(const Dataflow *flow, int height) {
  return (size_t)(height + RIM_ROWS) * (size_t)flow->stage_count +
         (size_t)flow->version_count * 2 * KERNEL_REACH;
}

double plan_bytes(const Dataflow *flow, int height) {
  const double each_row = 2 * sizeof(ptrdiff_t) + sizeof(int);
  return (double)(most_tasks(flow, height) * sizeof(Task)) +
         each_row * flow->version_count * (height + RIM_ROWS);
}

int most_slots(const Dataflow *flow, int rows_at_once) {
  return flow->version_count * (rows_at_once + KERNEL_REACH + 1);
}

Plan plan_create(const Dataflow *flow, const Chunk *chunk, int height, PlanShape shape,
                 Error *error) {
  Plan plan = {.row_count = height + RIM_ROWS};
  const size_t rows = (size_t)plan.row_count * (size_t)flow->version_count;
  plan.task = memory_try_new(most_tasks(flow, height), sizeof *plan.task, error);
  plan.offsets = memory_try_new(rows, sizeof *plan.offsets, error);
  Rehearsal r = {flow,
                 chunk,
                 &plan,
                 memory_try_new(rows, sizeof(int), error),
                 memory_try_new(rows, sizeof(ptrdiff_t), error),
                 0};
  if (plan.task && plan.offsets && r.last_use && r.spare) {
    order_tasks(&r, height, shape.rows_at_once);
    assign_slots(&r);
    join_tasks(&plan);
    for (size_t k = 0; k < rows; k++) plan.offsets[k] *= shape.slot_pitch;
  }
  memory_delete(r.last_use);
  memory_delete(r.spare);
  return plan;
}

void plan_destroy(Plan *plan) {
  memory_delete(plan->task);
  memory_delete(plan->offsets);
}
