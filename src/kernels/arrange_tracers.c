// This file keeps the exact rounding flags in every build: the openmp back end runs it too.
#include "kernels/arrange_tracers.h"

#include "kernels/loop_nest.h"

void OWN_NAME(arrange_tracers)(const Patch *patch, const TracerPass *given) {
  const TracerFlow flow = flow_of(patch, given->dt);
  const TracerPass pass = *given;
  const int64_t first = pass.first, end = pass.end;

  // NOLINTNEXTLINE(bugprone-branch-clone): it cannot see into the regions
  if (pass.kind == LOCATE_TRACERS) { // it alone visits every tracer at every step
    OMP_WHOLE_ROWS(parallel for firstprivate(flow, pass))
    for (int64_t k = first; k < end; k++) locate_tracer(&flow, &pass, k);
  } else {
    OMP_WHOLE_ROWS(parallel for firstprivate(flow, pass))
    for (int64_t k = first; k < end; k++) arrange_item(&flow, &pass, k);
  }
}
