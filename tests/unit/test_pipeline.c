#define CLOVER_VECTORS

#include "fused/layout.h"
#include "fused/block_edges.h"
#include "fused/block_step.h"
#include "fused/blocks.h"
#include "unit.h"

#define STEP_REACH step_reach(false)

static Chunk chunk_within(int nx, int ny, Box cells) {
  const Mesh mesh = {.cells = {nx, ny}};
  return chunk_of(&mesh, STEP_REACH, cells);
}

static Extents extents_of(const Dataflow *flow, const Chunk *chunk, Box cells) {
  Extents extents;
  dataflow_extents(flow, chunk, cells, &extents);
  return extents;
}

static Box with_halo(Box cells) {
  return box_grow(cells, reach(-STEP_REACH, STEP_REACH, -STEP_REACH, STEP_REACH));
}

TEST(a_step_reaches_as_far_as_the_halo_is_deep) {
  const Chunk chunk = chunk_within(100, 100, box_from(40, 60, 40, 60));
  const Box expected = with_halo(chunk.cells);
  for (Axis first = X; first < AXES; first++) {
    Dataflow flow;
    dataflow_build(&flow, &(Patch){0}, first);
    const Extents extents = extents_of(&flow, &chunk, chunk.cells);
    assert_memory_equal(&extents.state, &expected, sizeof expected);
  }
}

// The lowest row of the old state that a task reads.
static int lowest_row_read(const Node *node, Task task) {
  int lowest = INT32_MAX;
  for (int k = 0; k < node->input_count; k++)
    if (node->input[k] == IN_MEMORY)
      lowest = min_int(lowest, task.j + node->stage.reads[k].reach.lo[Y]);
  return lowest;
}

TEST(a_plan_makes_each_row_once_and_writes_the_state_behind_its_reads) {
  for (int trial = 0; trial < 400; trial++) {
    const int height = random_int(1, 60), first_row = random_int(0, height - 1);
    const Chunk whole = chunk_within(20, height, box_from(0, 20, 0, height));
    const Box cells = box_from(0, 20, first_row, random_int(first_row + 1, height));
    const Chunk chunk = chunk_from_block(&whole, cells);
    const int band = box_length(cells, Y), rows_at_once = trial < 200 ? 1 : random_int(2, 16);
    Dataflow flow;
    dataflow_build(&flow, &(Patch){0}, trial % 2);
    const Extents extents = extents_of(&flow, &chunk, box_from(0, 20, 0, band));
    Plan plan = plan_create(&flow, &chunk, band, (PlanShape){rows_at_once, 1}, &(Error){0});

    int rows[STAGE_COUNT] = {0}, written_below = INT32_MIN;
    for (int t = 0; t < plan.task_count; t++) {
      const Task task = plan.task[t];
      if (task.is_mirror) continue;
      assert_int_equal(task.j, extents.computed[task.index].lo[Y] + rows[task.index]);
      rows[task.index] += task.rows;
      assert_true(lowest_row_read(&flow.node[task.index], task) >= written_below);
      if (flow.node[task.index].is_final)
        written_below = max_int(written_below, task.j + task.rows);
    }
    for (int n = 0; n < flow.stage_count; n++)
      assert_int_equal(rows[n],
                       box_is_empty(extents.computed[n]) ? 0 : box_length(extents.computed[n], Y));
    assert_in_range(plan.slot_count, 1, rows_at_once == 1 ? 80 : most_slots(&flow, rows_at_once));
    plan_destroy(&plan);
  }
}

static void assert_no_block_reads_anothers_middle(const Chunk *chunk, const Layout *layout) {
  for (int64_t b = 0; b < layout->block_count; b++) {
    const Box middle = block_parts(chunk, layout->block[b].cells).box[MIDDLE];
    for (int64_t other = 0; other < layout->block_count; other++) {
      const Box read = field_box(XVEL, with_halo(layout->block[other].cells));
      assert_true(other == b || box_is_empty(box_overlap(middle, read)));
    }
  }
}

TEST(a_layout_covers_the_chunk_and_its_interior_reads_no_halo) {
  Dataflow flow[AXES];
  for (Axis first = X; first < AXES; first++) dataflow_build(&flow[first], &(Patch){0}, first);
  for (int trial = 0; trial < 100; trial++) {
    const int i = 10 * random_int(0, 1), j = 10 * random_int(0, 1);
    const Box own = box_from(i, i + random_int(25, 200), j, j + random_int(13, 90));
    const Chunk chunk =
        chunk_within(own.hi[X] + 10 * random_int(0, 1), own.hi[Y] + 10 * random_int(0, 1), own);
    const int largest[AXES] = {trial / 2 % 2 * random_int(9, 90), random_int(5, 50)};
    const LayoutRequest request = {&chunk, flow, random_int(1, 8), largest, trial % 2};
    Layout layout = layout_create(request, &(Error){0});

    int64_t area = 0;
    for (int64_t b = 0; b < layout.block_count; b++) {
      const Box read = box_overlap(with_halo(layout.block[b].cells), chunk.domain);
      area += box_area(layout.block[b].cells);
      if (b < layout.interior_count)
        assert_int_equal(box_area(box_overlap(read, chunk.cells)), box_area(read));
    }
    assert_int_equal(area, box_area(own));
    assert_int_equal(layout.interior_count > 0, request.is_split);
    assert_no_block_reads_anothers_middle(&chunk, &layout);
    layout_destroy(&layout);
  }
}

TEST(blocks_tile_the_chunk) {
  for (int trial = 0; trial < 300; trial++) {
    const Box cells = box_from(0, random_int(1, 3000), 0, random_int(1, 300));
    const int largest[AXES] = {trial % 2 * random_int(100, 900), random_int(20, 90)};
    const Blocks blocks = blocks_for(cells, random_int(1, 16), largest);
    int64_t area = 0;
    for (int64_t b = 0; b < block_count(&blocks); b++) {
      const Box block = block_cells(&blocks, b);
      assert_in_range(box_length(block, X), 1, largest[X] ? largest[X] : widest_block(&blocks));
      area += box_area(box_overlap(block, cells));
      for (int64_t other = 0; other < b; other++)
        assert_true(box_is_empty(box_overlap(block, block_cells(&blocks, other))));
    }
    assert_int_equal(area, box_area(cells));
  }
}

// What the stages compute for a box, in whole vectors, as a pipeline does.
static double work_for(const Dataflow *flow, const Chunk *chunk, Box cells) {
  const Extents extents = extents_of(flow, chunk, cells);
  double work = 0;
  for (int n = 0; n < flow->stage_count; n++) {
    const Box box = extents.computed[n];
    work +=
        (double)(round_up(box.hi[X], LANES) - round_down(box.lo[X], LANES)) * box_length(box, Y);
  }
  return work;
}

TEST(blocks_for_many_threads_are_balanced_and_recompute_little) {
  const Chunk chunk = chunk_within(3840, 3840, box_from(0, 3840, 0, 3840));
  for (int kind = 0; kind < 4; kind++) {
    const int threads = kind < 2 ? 64 : 128;
    const Blocks blocks = blocks_for(chunk.cells, threads, (int[]){0, 0});
    Dataflow flow;
    dataflow_build(&flow, &(Patch){0}, kind % 2);
    const int64_t count = block_count(&blocks);
    double all = 0, most = 0;
    for (int thread = 0; thread < threads; thread++) {
      double own = 0;
      for (int64_t b = count * thread / threads; b < count * (thread + 1) / threads; b++)
        own += work_for(&flow, &chunk, block_cells(&blocks, b));
      all += own;
      most = fmax(most, own);
    }
    const double imbalance = most / (all / threads),
                 recomputed = all / work_for(&flow, &chunk, chunk.cells);
    print_message("%d threads: imbalance %.4f, recomputed %.4f\n", threads, imbalance, recomputed);
    // What rounds to the figures in docs/performance.md. Wider vectors overhang a block further.
    assert_true(imbalance < (LANES <= 4 ? 1.0025 : 1.0035));
    assert_true(recomputed < 1.075);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_step_reaches_as_far_as_the_halo_is_deep),
      cmocka_unit_test(a_plan_makes_each_row_once_and_writes_the_state_behind_its_reads),
      cmocka_unit_test(a_layout_covers_the_chunk_and_its_interior_reads_no_halo),
      cmocka_unit_test(blocks_tile_the_chunk),
      cmocka_unit_test(blocks_for_many_threads_are_balanced_and_recompute_little),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
