// Stepping, and what can be told of the whole state.
#include "base/clock.h"
#include "library/call.h"
#include "solver/diagnostics.h"
#include "solver/timestep.h"

typedef struct {
  double deadline;
  char warning[MESSAGE_BYTES];
} Stretch;

static int is_out_of_time(void *stretch) {
  return clock_seconds() >= ((const Stretch *)stretch)->deadline;
}

static void keep_warning(void *stretch, const char *text) {
  snprintf(((Stretch *)stretch)->warning, MESSAGE_BYTES, "%s", text);
}

static void drive(clover_solver *solver, Goal goal) {
  Stretch stretch = {.deadline = clock_seconds() + solver->seconds_allowed};
  const Watcher watcher = {
      .context = &stretch, .stop_request = is_out_of_time, .warn = keep_warning};
  watch_before_steps(solver, goal);
  if (is_working(solver) && !failed(&solver->error)) solver_drive(solver->core, goal, &watcher);
  share(solver, stretch.warning, sizeof stretch.warning);
  if (stretch.warning[0]) note(&solver->notes, NOTE_WARNING, "%s", stretch.warning);
  watch_after_steps(solver, goal);
  // The step's own reduction has told every working rank of any failure.
  share(solver, &solver->error, sizeof solver->error);
  share(solver, &solver->core->now, sizeof solver->core->now);
}

clover_status clover_step(clover_solver *solver) {
  if (begin_call(solver, __func__, NULL, 0)) drive(solver, (Goal){.kind = GOAL_ONE_STEP});
  return end_call(solver);
}

clover_status clover_run(clover_solver *solver) {
  if (begin_call(solver, __func__, NULL, 0)) drive(solver, (Goal){.kind = GOAL_DECKS_END});
  return end_call(solver);
}

clover_status clover_advance_to(clover_solver *solver, double time) {
  if (!begin_call(solver, __func__, &time, sizeof time)) return end_call(solver);
  if (isfinite(time) && time >= solver->core->now.time) {
    drive(solver, (Goal){GOAL_TIME, time});
  } else {
    char wanted[VALUE_BYTES], reached[VALUE_BYTES];
    format_exactly(time, wanted, sizeof wanted);
    format_exactly(solver->core->now.time, reached, sizeof reached);
    fail(&solver->refusal, STATUS_REFUSED, "cannot advance to time %s from time %s", wanted,
         reached);
  }
  return end_call(solver);
}

void clover_limit_wall_time(clover_solver *solver, double seconds) {
  if (solver) solver->seconds_allowed = seconds;
}

int clover_is_finished(const clover_solver *solver) {
  return !solver || failed(&solver->error) || failed(&solver->breakdown) || solver->is_finished;
}

int clover_current_step(const clover_solver *solver) {
  return solver && solver->core ? solver->core->now.step : 0;
}

double clover_current_time(const clover_solver *solver) {
  return solver && solver->core ? solver->core->now.time : NAN;
}

double clover_current_dt(const clover_solver *solver) {
  return solver && solver->core ? solver->core->now.dt : NAN;
}

clover_status clover_get_summary(clover_solver *solver, clover_summary *summary) {
  if (begin_call(solver, __func__, NULL, 0) && require(solver, summary, "the summary") && summary) {
    Summary s = is_working(solver) ? take_summary(solver->core) : (Summary){0};
    share(solver, &s, sizeof s);
    *summary = (clover_summary){s.step,        s.time,     s.volume,          s.mass,
                                s.density,     s.pressure, s.internal_energy, s.kinetic_energy,
                                s.total_energy};
    if (agree(solver)) watch_summary(solver, &s);
  }
  return end_call(solver);
}

clover_status clover_get_digest(clover_solver *solver, uint64_t *digest) {
  if (begin_call(solver, __func__, NULL, 0) && require(solver, digest, "the digest") && digest) {
    *digest = is_working(solver) ? take_digest(solver->core) : 0;
    share(solver, digest, sizeof *digest);
    agree(solver);
  }
  return end_call(solver);
}
