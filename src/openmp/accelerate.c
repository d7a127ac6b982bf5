#include "openmp/passes.h"

#include "kernels/accelerate.h"
#include "openmp/kernels.h"

SHARED_ROW_LOOP accelerate_row(const StepConstants *restrict step, const Row *restrict row) {
  ALONG_ROW(row, at, accelerate_site(step, at));
}

SHARED_ROW_LOOP accelerate_forced_row(const StepConstants *restrict step, const Row *restrict row) {
  ALONG_ROW(row, at, forced_accelerate_site(step, at));
}

void tuned_accelerate(const Patch *patch, double dt) {
  const Pass passes[] = {
      {is_forced(patch) ? accelerate_forced_row : accelerate_row, all_of(patch, XVEL), false}, {0}};
  run_passes(patch, REGION_ACCELERATE, dt, passes);
}
