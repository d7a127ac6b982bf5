#define CLOVER_VECTORS

#include "base/memory.h"
#include "fused/block_edges.h"
#include "fused/blocks.h"
#include "fused/layout.h"
#include "solver/step_facts.h"
#include "unit.h"

enum { STEP_REACH = 6 };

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

// As cells.
static Box old_state_read(const Dataflow *flow, int n, Box computed) {
  const Input *reads = flow->stages.stage[n].reads;
  Box all = {0};
  for (int k = 0; reads[k].field; k++) {
    const Reach as_cells = reach(0, -stagger(reads[k].field, X), 0, -stagger(reads[k].field, Y));
    if (flow->input[n][k] == OLD_STATE)
      all = box_hull(all, box_grow(box_grow(computed, reads[k].reach), as_cells));
  }
  return all;
}

TEST(a_step_reaches_as_far_as_the_halo_is_deep) {
  const Chunk chunk = chunk_within(100, 100, box_from(40, 60, 40, 60));
  for (int kind = 0; kind < 8; kind++) {
    const Patch patch = {.conserves_energy = kind & 2, .gravity = {kind & 4}};
    Dataflow flow;
    dataflow_build(&flow, &patch, kind & 1);
    const Extents extents = extents_of(&flow, &chunk, chunk.cells);
    Box read = {0};
    for (int n = 0; n < flow.stages.count; n++)
      read = box_hull(read, old_state_read(&flow, n, extents.computed[n]));
    const Box expected = box_widen(chunk.cells, step_facts(&patch).reach);
    assert_int_equal(step_facts(&patch).reach, STEP_REACH + patch.conserves_energy);
    assert_memory_equal(&read, &expected, sizeof expected);
  }
}

// What each slot holds, as the turns go by.
static struct { int version, j; } contents[MAX_SLOTS];

static void fill_slot(March *m, int version, int j) {
  contents[*row_offset_of(m, version, j)].version = version;
  contents[*row_offset_of(m, version, j)].j = j;
}

static void fill_slots(March *m) {
  FOR_EACH_OUTPUT (v, m->flow, m->stage) {
    for (int j = m->rows[v].from; j < m->rows[v].to; j++) fill_slot(m, v, j);
    const Ghosts *ghosts = &m->rows[v].ghosts[Y];
    for (int k = 0; k < ghosts->count; k++)
      if (is_in_turn(&m->rows[v], ghosts->ghost[k].source.index))
        fill_slot(m, v, ghosts->ghost[k].index);
  }
}

static void assert_inputs_are_there(March *m, int stored_below) {
  const Input *reads = m->flow->stages.stage[m->stage].reads;
  for (int k = 0; reads[k].field; k++) {
    const int version = m->flow->input[m->stage][k], lowest = lowest_read(m, m->from, reads[k]);
    assert_true(version != OLD_STATE || lowest >= stored_below);
    for (int j = lowest; j < m->to + reads[k].reach.hi[Y] && version != OLD_STATE; j++) {
      assert_int_equal(contents[*row_offset_of(m, version, j)].version, version);
      assert_int_equal(contents[*row_offset_of(m, version, j)].j, j);
    }
  }
}

TEST(a_march_makes_each_row_once_and_keeps_it_for_its_readers) {
  for (int trial = 0; trial < 3000; trial++) {
    const int height = random_int(1, trial % 3 ? 12 : 200), first_row = random_int(0, height - 1);
    const Side side = (Side)random_int(0, 2);
    const Mesh mesh = {
        .cells = {20, height}, .side[Y] = {side, side}, .sealed_walls = random_int(0, 1)};
    const Patch patch = {.conserves_energy = random_int(0, 1), .gravity = {random_int(0, 1)}};
    const Chunk chunk = chunk_of(&mesh, step_facts(&patch).reach, mesh_box(&mesh));
    const Box cells = box_from(0, 20, first_row, random_int(first_row + 1, height));
    const Stride stride = {trial < 1500 ? 1 : random_int(2, MAX_ROWS_AT_ONCE), 1};
    Dataflow flow;
    dataflow_build(&flow, &patch, trial % 2);

    March m;
    march_start(&m, &flow, &chunk, cells, stride);
    memset(contents, -1, sizeof contents);
    int rows[MAX_STAGES] = {0}, stored_below = INT32_MIN;
    while (march_on(&m)) {
      assert_int_equal(m.from, m.extents.computed[m.stage].lo[Y] + rows[m.stage]);
      rows[m.stage] += m.to - m.from;
      fill_slots(&m);
      assert_inputs_are_there(&m, stored_below);
      if (is_last(&flow.stages.stage[m.stage])) stored_below = m.to;
    }
    for (int n = 0; n < flow.stages.count; n++)
      assert_int_equal(rows[n], box_length(m.extents.computed[n], Y));
    const bool is_plainest = stride.rows_at_once == 1 && !patch.conserves_energy;
    assert_in_range(m.slot_count, 1, is_plainest ? 80 : most_slots(&flow, stride));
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
    memory_delete(layout.block);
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

static double in_whole_vectors(Box box) {
  return (double)(round_up(box.hi[X], LANES) - round_down(box.lo[X], LANES)) * box_length(box, Y);
}

// What the formulas compute for a box, as a pipeline does. A marching loop holds several.
static double work_for(const Dataflow *flow, const Chunk *chunk, Box cells) {
  const Extents extents = extents_of(flow, chunk, cells);
  double work = 0;
  for (int n = 0; n < flow->stages.count; n++) {
    const Stage *stage = &flow->stages.stage[n];
    const Box box = extents.computed[n];
    work += in_whole_vectors(box);
    for (const Field *field = stage->writes; *field; field++)
      if (extra_face(*field, X) || extra_face(*field, Y))
        work += in_whole_vectors(field_box(*field, box));
    if (stage->loop == LOOP_ADVEC_MOM)
      work += in_whole_vectors(box_grow(box, reach_along(stage->carried.axis, -1, 1, 0, 0))) +
              in_whole_vectors(box_grow(box, reach_along(stage->carried.axis, -1, 0, 0, 0)));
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
      cmocka_unit_test(a_march_makes_each_row_once_and_keeps_it_for_its_readers),
      cmocka_unit_test(a_layout_covers_the_chunk_and_its_interior_reads_no_halo),
      cmocka_unit_test(blocks_tile_the_chunk),
      cmocka_unit_test(blocks_for_many_threads_are_balanced_and_recompute_little),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
