#include "fused/pipeline.h"

#include "fused/block_step.h"

#include "base/memory.h"
#include "base/threads.h"
#include "fused/block_edges.h"
#include "fused/layout.h"
#include "host/team.h"

#include <stdatomic.h>

enum {
  VALUES_PER_PAGE = 512,
  CACHE_LINE_BYTES = 64,
  // While the run is recorded, so many steps apart, every call of a loop is timed. It is odd, so
  // that the samples take both orders of the sweeps.
  STEPS_BETWEEN_SAMPLES = 15,
};

// A run of blocks that one thread starts on, and that others help with when theirs are done.
typedef struct {
  atomic_int_fast64_t next;
  int64_t end;
  char apart[2 * CACHE_LINE_BYTES];
} Queue;

typedef struct {
  int threads, largest_block[AXES];
  Dataflow flow[AXES]; // by the axis of the first sweep
  Layout whole, split;
  double split_cost;
  Queue *queue; // for each thread
  Buffer slots, held;
  size_t slot_values_per_thread;
  int64_t recorded_steps;
} Pipeline;

static bool has_neighbours(const Chunk *chunk) {
  return box_area(chunk->cells) < box_area(chunk->domain);
}

bool pipeline_open(Patch *patch, const int largest_block[AXES]) {
  Pipeline *p = patch->device = memory_try_new(1, sizeof *p, patch->fault);
  if (!p) return false;
  p->threads = thread_count();
  memcpy(p->largest_block, largest_block, sizeof p->largest_block);
  for (Axis first = X; first < AXES; first++) dataflow_build(&p->flow[first], patch, first);
  return true;
}

static LayoutRequest request_for(const Patch *patch, bool is_split) {
  const Pipeline *p = patch->device;
  return (LayoutRequest){&patch->chunk, p->flow, p->threads, p->largest_block, is_split};
}

double pipeline_bytes(const Patch *patch) {
  return sizeof(Pipeline) + layout_bytes(request_for(patch, false)) +
         (has_neighbours(&patch->chunk) ? layout_bytes(request_for(patch, true)) : 0);
}

static size_t larger_count(int64_t a, int64_t b) {
  return (size_t)(a > b ? a : b);
}

void pipeline_start(const Patch *patch) {
  Pipeline *p = patch->device;
  if (p->queue) return;
  p->queue = memory_try_new((size_t)p->threads, sizeof *p->queue, patch->fault);
  const LayoutRequest whole = request_for(patch, false), split = request_for(patch, true);
  p->split_cost =
      has_neighbours(&patch->chunk) ? layout_cost(split) / layout_cost(whole) - 1 : INFINITY;
  p->whole = layout_create(whole, patch->fault);
  if (isfinite(p->split_cost)) p->split = layout_create(split, patch->fault);

  p->slot_values_per_thread =
      (larger_count(p->whole.slot_values, p->split.slot_values) / VALUES_PER_PAGE + 1) *
      VALUES_PER_PAGE;
  p->slots = memory_map(
      FOR_SCRATCH, (size_t)p->threads * p->slot_values_per_thread * sizeof(double), patch->fault);
  p->held = memory_map(
      FOR_SCRATCH, (larger_count(p->whole.held_values, p->split.held_values) + 1) * sizeof(double),
      patch->fault);
}

void pipeline_close(Patch *patch) {
  Pipeline *p = patch->device;
  memory_delete(p->whole.block);
  memory_delete(p->split.block);
  memory_unmap(p->slots);
  memory_unmap(p->held);
  memory_delete(p->queue);
  memory_delete(p);
}

double pipeline_split_cost(const Patch *patch) {
  return ((const Pipeline *)patch->device)->split_cost;
}

// A thread's own queue comes first, whose rows are in memory near it.
static DtLimit work(Pipeline *p, const Patch *patch, const Layout *layout, FusedStep step) {
  const int thread = thread_number();
  const StepConstants constants = step_constants(patch, step.dt);
  Block block = {.flow = &p->flow[step.first_sweep],
                 .slots = (double *)p->slots.data + (size_t)thread * p->slot_values_per_thread,
                 .poll = thread == 0 ? step.poll : NULL};
  if (patch->recorder && p->recorded_steps % STEPS_BETWEEN_SAMPLES == 0)
    block.samples = &patch->recorder->track[thread];
  DtLimit limit = no_limit();
  for (int k = 0; k < p->threads; k++) {
    Queue *queue = &p->queue[(thread + k) % p->threads];
    while (atomic_load_explicit(&queue->next, memory_order_relaxed) < queue->end) {
      const int64_t taken = atomic_fetch_add_explicit(&queue->next, 1, memory_order_relaxed);
      if (taken >= queue->end) break;
      const LaidBlock *laid = &layout->block[taken];
      block.stride = laid->stride;
      block.cells = laid->cells;
      block.held = (double *)p->held.data + laid->held;
      const double begin = recorder_now(patch->recorder);
      limit = tighter(block_step(patch, &constants, &block), limit);
      record_work(patch->recorder, thread,
                  (Event){begin, recorder_now(patch->recorder), REGION_FUSED_BLOCK});
    }
  }
  return limit;
}

// Every thread calls it.
static void release_all_edges(const Pipeline *p, const Patch *patch, const Layout *layout) {
#pragma omp barrier
  TEAMWORK (patch, REGION_RESET_FIELD)
#pragma omp for schedule(static) nowait
    for (int64_t b = 0; b < layout->block_count; b++)
      release_edges(patch, layout->block[b].cells, (double *)p->held.data + layout->block[b].held);
}

DtLimit pipeline_step(Patch *patch, FusedStep step, StepPart part) {
  Pipeline *p = patch->device;
  const Layout *layout = part == WHOLE_STEP ? &p->whole : &p->split;
  const int64_t first = part == FRAME ? layout->interior_count : 0;
  const int64_t count = (part == INTERIOR ? layout->interior_count : layout->block_count) - first;
  for (int thread = 0; thread < p->threads; thread++) {
    atomic_store_explicit(&p->queue[thread].next, first + count * thread / p->threads,
                          memory_order_relaxed);
    p->queue[thread].end = first + count * (thread + 1) / p->threads;
  }
  DtLimit limit = no_limit();
  WITH_TEAM (patch, REGION_FUSED_BLOCK)
#pragma omp parallel num_threads(p->threads)
  {
    const DtLimit own = work(p, patch, layout, step);
#pragma omp critical
    limit = tighter(own, limit);
    wait_for_team(patch->recorder);
    if (part != INTERIOR && layout->held_values > 0) release_all_edges(p, patch, layout);
  }
  p->recorded_steps += patch->recorder && part != INTERIOR;
  return limit;
}
