#include "openmp/passes.h"

#include "kernels/accelerate.h"
#include "openmp/kernels.h"

SHARED_ROW_LOOP accelerate_row(const StepConstants *restrict step, const Row *restrict row) {
  ALONG_ROW(row, at, accelerate_site(step, at));
}

ROW_LOOP accelerate_side_row(const StepConstants *restrict step, const Row *restrict row) {
  ALONG_ROW(row, at, forced_accelerate_site(step, at));
}

// Only the nodes on a side do more than fall. Doing those again costs less than testing every
// vector.
SHARED_ROW_LOOP accelerate_forced_row(const StepConstants *restrict step, const Row *restrict row) {
  ALONG_ROW(row, at, put_new_velocity(at, fallen(step, accelerated(step, at))));
  const Box bounds = step->sides.bounds;
  for (Axis axis = X; axis < AXES; axis++) {
    for (int end = LOW; end < ENDS; end++) {
      const int node = end == LOW ? bounds.lo[axis] : bounds.hi[axis];
      if (!box_spans(row->box, axis, node)) continue;
      Row side = *row;
      side.box.lo[axis] = node, side.box.hi[axis] = node + 1;
      accelerate_side_row(step, &side);
    }
  }
}

void tuned_accelerate(const Patch *patch, double dt) {
  const Pass passes[] = {
      {is_forced(patch) ? accelerate_forced_row : accelerate_row, all_of(patch, XVEL), false}, {0}};
  run_passes(patch, REGION_ACCELERATE, dt, passes);
}
