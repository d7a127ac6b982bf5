// This file keeps the exact rounding flags in every build: the openmp back end runs it too.
#include "kernels/push_tracers.h"

#include "kernels/loop_nest.h"

void OWN_NAME(push_tracers)(const Patch *patch, const TracerColumns *columns, Phase phase,
                            double dt) {
  const TracerFlow flow = flow_of(patch, dt);
  const TracerColumns tracers = *columns;
  const int64_t count = tracers.count;

  if (phase == PREDICTOR) { // NOLINT(bugprone-branch-clone): it cannot see into the regions
    OMP_ITEMS(firstprivate(flow, tracers))
    for (int64_t k = 0; k < count; k++) predict_tracer(&flow, &tracers, k);
  } else {
    OMP_ITEMS(firstprivate(flow, tracers))
    for (int64_t k = 0; k < count; k++) correct_tracer(&flow, &tracers, k);
  }
}
