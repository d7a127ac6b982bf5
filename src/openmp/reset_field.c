#include "openmp/passes.h"

#include "kernels/reset_field.h"
#include "openmp/kernels.h"

ROW_LOOP reset_field_cell_row(const StepConstants *restrict step, const Row *restrict row) {
  ALONG_ROW(row, at, reset_cell_site(step, at));
}

ROW_LOOP reset_field_node_row(const StepConstants *restrict step, const Row *restrict row) {
  ALONG_ROW(row, at, reset_node_site(step, at));
}

void tuned_reset_field(const Patch *patch) {
  const Pass passes[] = {{reset_field_cell_row, all_of(patch, DENSITY), false},
                         {reset_field_node_row, all_of(patch, XVEL), false},
                         {0}};
  run_passes(patch, REGION_RESET_FIELD, 0, passes);
}
