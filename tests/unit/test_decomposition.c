#include "mesh/decomposition.h"
#include "mesh/halo_message.h"
#include "unit.h"

enum { STEP_REACH = 6 };

static Mesh mesh_of(int nx, int ny) {
  return (Mesh){.cells = {nx, ny}, .max = {1, 1}};
}

static void assert_parts(int nx, int ny, int ranks, int px, int py) {
  const Mesh mesh = mesh_of(nx, ny);
  const Decomposition d = decompose(&mesh, STEP_REACH, ranks);
  assert_int_equal(d.parts[X], px);
  assert_int_equal(d.parts[Y], py);
}

TEST(the_cut_is_the_shortest) {
  assert_parts(960, 960, 4, 2, 2);
  assert_parts(960, 960, 7, 1, 7);
  assert_parts(4000, 100, 6, 6, 1);
  assert_parts(1920, 960, 8, 4, 2);
}

TEST(a_small_mesh_uses_what_it_can) {
  assert_parts(10, 2, 6, 1, 1);
  assert_parts(18, 12, 7, 3, 2);
  assert_parts(18, 12, 5, 2, 2);
}

static void assert_messages_match(const Mesh *mesh, const Decomposition *d, int rank,
                                  const int offset[AXES]) {
  const int other = decomposition_neighbour(d, rank, offset[X], offset[Y]);
  if (other == NO_RANK || other == rank) return;
  const Chunk sender = chunk_of(mesh, STEP_REACH, decomposition_cells(d, rank));
  const Chunk receiver = chunk_of(mesh, STEP_REACH, decomposition_cells(d, other));
  const FieldSet fields = STATE_FIELDS | SET_OF(XVOLUME_FLUX) | SET_OF(YVOLUME_FLUX);
  const HaloMessage sent = halo_message(&sender, fields, STEP_REACH, offset, OUTGOING);
  const HaloMessage received =
      halo_message(&receiver, fields, STEP_REACH, (int[]){-offset[X], -offset[Y]}, INCOMING);
  for (int p = 0; p < sent.part_count; p++) {
    const Box from = global_box(&sender, sent.part[p].box),
              to = global_box(&receiver, received.part[p].box);
    assert_memory_equal(&from, &to, sizeof from);
    const Box held = field_box(sent.part[p].field, sender.cells);
    assert_int_equal(box_area(box_overlap(sent.part[p].box, held)), box_area(from));
  }
}

TEST(parts_tile_the_mesh_and_agree_on_their_messages) {
  for (int trial = 0; trial < 300; trial++) {
    const Mesh mesh = mesh_of(random_int(1, 200), random_int(1, 200));
    const int ranks = random_int(1, 60);
    const Decomposition d = decompose(&mesh, STEP_REACH, ranks);
    assert_in_range(decomposition_ranks(&d), 1, ranks);
    int64_t cells = 0;
    for (int rank = 0; rank < decomposition_ranks(&d); rank++) {
      const Box own = decomposition_cells(&d, rank);
      cells += box_area(box_overlap(own, mesh_box(&mesh)));
      for (int other = 0; other < rank; other++)
        assert_true(box_is_empty(box_overlap(own, decomposition_cells(&d, other))));
      for (int k = 0; k < 9; k++)
        assert_messages_match(&mesh, &d, rank, (int[]){k % 3 - 1, k / 3 - 1});
    }
    assert_int_equal(cells, box_area(mesh_box(&mesh)));
  }
}

static void assert_near_least_halo(int ranks) {
  enum { SIDE = 122880 };
  const Mesh mesh = mesh_of(SIDE, SIDE);
  const Decomposition d = decompose(&mesh, STEP_REACH, ranks);
  assert_in_range(decomposition_ranks(&d), (int)(0.98 * ranks), ranks);
  const Box last = decomposition_cells(&d, decomposition_ranks(&d) - 1);
  assert_true(last.hi[X] == SIDE && last.hi[Y] == SIDE);
  assert_true(SIDE / d.parts[X] >= STEP_REACH && SIDE / d.parts[Y] >= STEP_REACH);
  // The last part is a largest one. With its halo it is near the square that no grid can better.
  const Box held = box_grow(last, reach(-STEP_REACH, STEP_REACH, -STEP_REACH, STEP_REACH));
  assert_true((double)box_area(held) <= 1.03 * pow(SIDE / sqrt(ranks) + 2 * STEP_REACH, 2));
}

TEST(up_to_100000_ranks_come_near_the_least_halo) {
  const int awkward[] = {997, 9973, 19997, 2 * 19997, 65536, 99991, 100000};
  for (int k = 0; k < COUNT_OF(awkward); k++) assert_near_least_halo(awkward[k]);
  for (int ranks = 1; ranks <= 500; ranks++) assert_near_least_halo(ranks);
  for (int trial = 0; trial < 200; trial++) assert_near_least_halo(random_int(500, 100000));
}

static bool are_alike(const Decomposition *d, int one, int other) {
  const Box a = decomposition_cells(d, one), b = decomposition_cells(d, other);
  for (Axis axis = X; axis < AXES; axis++)
    if (box_length(a, axis) != box_length(b, axis) || (a.lo[axis] == 0) != (b.lo[axis] == 0) ||
        (a.hi[axis] == d->cells[axis]) != (b.hi[axis] == d->cells[axis]))
      return false;
  return true;
}

TEST(every_part_is_of_one_of_the_kinds) {
  for (int trial = 0; trial < 300; trial++) {
    const Mesh mesh = mesh_of(random_int(1, 200), random_int(1, 200));
    const Decomposition d = decompose(&mesh, STEP_REACH, random_int(1, 150));
    for (int rank = 0; rank < decomposition_ranks(&d); rank++) {
      int kind = 0;
      while (kind < KINDS_OF_PART && !are_alike(&d, rank, decomposition_rank_of_kind(&d, kind)))
        kind++;
      assert_true(kind < KINDS_OF_PART);
    }
  }
}

TEST(counts_and_offsets_pass_32_bits) {
  const Mesh mesh = mesh_of(122880, 122880);
  const Chunk whole = chunk_of(&mesh, STEP_REACH, mesh_box(&mesh));
  assert_true(chunk_field_length(&whole) > UINT64_C(122880) * 122880);

  const Chunk corner = chunk_of(&mesh, STEP_REACH, box_from(122870, 122880, 122870, 122880));
  const Numbering numbering = numbering_of(&corner, YVEL);
  const int64_t values = 2 * INT64_C(122880) * 122880 + 2 * INT64_C(122881) * 122881;
  assert_int_equal(numbering.origin + 10 * numbering.per_row + 10, values);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_cut_is_the_shortest),
      cmocka_unit_test(a_small_mesh_uses_what_it_can),
      cmocka_unit_test(parts_tile_the_mesh_and_agree_on_their_messages),
      cmocka_unit_test(up_to_100000_ranks_come_near_the_least_halo),
      cmocka_unit_test(every_part_is_of_one_of_the_kinds),
      cmocka_unit_test(counts_and_offsets_pass_32_bits),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
