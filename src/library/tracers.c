// The caller's view of the tracers.
#include "library/call.h"

int64_t clover_count_tracers(const clover_solver *solver) {
  if (!solver || failed(&solver->error) || failed(&solver->breakdown)) return 0;
  return tracers_count(solver->core->tracers);
}

clover_status clover_get_tracers(clover_solver *solver, int64_t *id, double *x, double *y) {
  const int64_t count = clover_count_tracers(solver);
  if (!begin_call(solver, __func__, NULL, 0) ||
      !require(solver, count == 0 || (id && x && y), "an array for the tracers"))
    return end_call(solver);
  double *const place[AXES] = {x, y};
  if (count > 0) tracers_download(solver->core->tracers, id, place);
  for (Axis axis = X; axis < AXES; axis++)
    for (int64_t k = 0; k < count && place[axis]; k++)
      place[axis][k] = tracer_position(&solver->settings.mesh, axis, place[axis][k]);
  agree(solver);
  return end_call(solver);
}
