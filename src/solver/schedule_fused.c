// One deep halo exchange, and then the whole step on data that stays near the processor.
#include "solver/schedule.h"

static FieldSet fields(const Solver *solver) {
  return STATE_FIELDS | solver->kernels->fused_scratch(&solver->patch);
}

static DtLimit start(Solver *solver) {
  halo_exchange(solver->halo, STATE_FIELDS, 1);
  if (solver->backend->fused_start) solver->backend->fused_start(&solver->patch);
  return solver->kernels->calc_dt_from_state(&solver->patch);
}

typedef struct {
  Solver *solver;
  FusedStep step;
  DtLimit limit;
} Interior;

static void step_interior(void *context, const Poll *poll) {
  Interior *interior = context;
  FusedStep step = interior->step;
  step.poll = poll;
  interior->limit = interior->solver->kernels->fused_step(&interior->solver->patch, step, INTERIOR);
}

// The interior can be computed while the halo travels, but the seam between it and the frame is
// then computed twice. So each rank does that only after a step whose messages took much longer:
// some of their time is copying, which nothing hides.
static DtLimit advance(Solver *solver, double dt, Axis first_sweep) {
  const Backend *backend = solver->backend;
  const double started = comm_busy_seconds(solver->comm);
  const double split_cost =
      backend->fused_split_cost ? backend->fused_split_cost(&solver->patch) : INFINITY;
  const bool is_wanted =
      solver->overlap == CHOICE_AUTO ? solver->were_messages_slow : solver->overlap == CHOICE_ON;
  const bool is_split = is_wanted && isfinite(split_cost);

  Interior interior = {solver, {dt, first_sweep, NULL}, no_limit()};
  const double travel = halo_exchange_around(solver->halo, STATE_FIELDS, solver->patch.chunk.reach,
                                             is_split ? step_interior : NULL, &interior);
  const DtLimit limit =
      solver->kernels->fused_step(&solver->patch, interior.step, is_split ? FRAME : WHOLE_STEP);
  const double computing = comm_busy_seconds(solver->comm) - started;
  solver->were_messages_slow = travel > 2 * split_cost * computing;
  return tighter(interior.limit, limit);
}

const Schedule fused_schedule = {"fused", fields, start, advance};
