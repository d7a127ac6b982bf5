// The files of these steps would take gigabytes, so only their indexes are written.
#include "fields/output.h"
#include "fields/vtk.h"
#include "unit.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// The largest offset in an index of one rank's files, or 0 if it leaves the step out.
static int64_t largest_offset(const char *index, int side, int64_t tracers) {
  Settings settings = default_settings();
  settings.mesh.cells[X] = settings.mesh.cells[Y] = side;
  settings.tracers[X] = settings.tracers[Y] = 1;
  const Decomposition one_rank = decompose(&settings.mesh, 1, 1);
  const Snapshot snapshot = {.settings = &settings, .tracers_by_rank = &tracers};
  Error error = {0};
  char text[8192];
  assert_true(vtk_add_to_indexes(&one_rank, &snapshot, &error));
  assert_true(read_start("tracers.visit", text, sizeof text) && strstr(text, ".vtk"));
  assert_true(read_start("clover.visit", text, sizeof text) && strstr(text, ".vtk"));
  assert_true(read_start(index, text, sizeof text));
  for (const char *const *name = vtk_index_names(&settings); *name; name++) unlink(*name);

  int64_t largest = 0;
  for (const char *at = text; (at = strstr(at, "Seek='")); at++) {
    const int64_t offset = strtoll(at + strlen("Seek='"), NULL, 10);
    largest = offset > largest ? offset : largest;
  }
  assert_int_equal(xdmf_can_index(&one_rank, &snapshot), largest > 0);
  return largest;
}

TEST(no_offset_passes_32_bits) {
  char folder[] = "/tmp/clover_XXXXXX";
  assert_int_equal(chdir(mkdtemp(folder)), 0);
  assert_in_range(largest_offset("tracers.xdmf", 8, (1 << 27) - 100), 4e9, UINT32_MAX);
  assert_int_equal(largest_offset("tracers.xdmf", 8, 1 << 27), 0);
  assert_in_range(largest_offset("clover.xmf", 10300, 1), 4e9, UINT32_MAX);
  assert_int_equal(largest_offset("clover.xmf", 10400, 1), 0);
  assert_int_equal(rmdir(folder), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(no_offset_passes_32_bits)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
