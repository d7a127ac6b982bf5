#include "openmp/passes.h"

#include "kernels/accelerate.h"
#include "openmp/kernels.h"

ROW_LOOP accelerate_row(const StepConstants *restrict step, const Row *restrict row) {
  ALONG_ROW(row, at, accelerate_site(step, at));
}

ROW_LOOP accelerate_forced_row(const StepConstants *restrict step, const Row *restrict row) {
  ALONG_ROW(row, at, forced_accelerate_site(step, at));
}

void tuned_accelerate(const Patch *patch, double dt) {
  const Pass passes[] = {
      {is_forced(patch) ? accelerate_forced_row : accelerate_row, all_of(patch, XVEL), false}, {0}};
  run_passes(patch, REGION_ACCELERATE, dt, passes);
}

Stage accelerate_stage(bool is_forced) {
  const Reach here = reach(0, 0, 0, 0), cells = reach(-1, 0, -1, 0);
  if (is_forced)
    return (Stage){
        .loop = LOOP_ACCELERATE,
        .row = accelerate_forced_row,
        .reads = {{DENSITY, cells},
                  {ENERGY, cells},
                  {PRESSURE, cells},
                  {VISCOSITY, cells},
                  {XVEL, reach(-1, 1, 0, 0)},
                  {YVEL, reach(0, 0, -1, 1)}},
        .writes = {NEW_XVEL, NEW_YVEL},
    };
  return (Stage){
      .loop = LOOP_ACCELERATE,
      .row = accelerate_row,
      .reads =
          {{DENSITY, cells}, {PRESSURE, cells}, {VISCOSITY, cells}, {XVEL, here}, {YVEL, here}},
      .writes = {NEW_XVEL, NEW_YVEL},
  };
}
