#include "solver/timestep.h"

#include "solver/diagnostics.h"
#include "solver/schedule.h"
#include "solver/scheme.h"

static bool warn_of_negative_energy(Solver *s, const Watcher *watcher) {
  if (!s->limit.has_negative_energy || s->has_warned_of_energy) return true;
  char text[MESSAGE_BYTES];
  describe_negative_energy(s, text);
  if (watcher->warn) watcher->warn(watcher->context, text);
  s->has_warned_of_energy = true;
  return comm_agree(s->comm, s->error); // reading the cell may have failed
}

// The one reduction of a step: the ranks learn the limit, and whether any of them must stop.
static bool settle(Solver *s, DtLimit own, bool has_strays, const Watcher *watcher) {
  own = tighter(own, s->standing_limit);
  own.i = global_index(&s->patch.chunk, X, own.i);
  own.j = global_index(&s->patch.chunk, Y, own.j);
  const int request = watcher->stop_request ? watcher->stop_request(watcher->context) : 0;
  region_enter(s->patch.recorder, REGION_REDUCTION);
  const StepReduction all =
      comm_reduce_step(s->comm, (StepReduction){own, request, failed(s->error), has_strays});
  region_leave(s->patch.recorder);
  s->limit = all.limit;
  s->agreed_request = all.stop_request;
  if (all.failed) return comm_agree(s->comm, s->error);
  if (all.has_strays && !tracers_bring_home(s->tracers)) return false;
  if (all.limit.control == CONTROL_BREAKDOWN)
    return explain_breakdown(s, s->now.step, all.limit, 0);
  return warn_of_negative_energy(s, watcher);
}

bool solver_start(Solver *s, const Watcher *watcher) {
  s->is_started = true;
  return settle(s, s->schedule->start(s), false, watcher);
}

// Under the deck's own controls, the most limiting cell is still named.
static DtLimit capped(DtLimit limit, double dt, Control control) {
  return dt < limit.dt ? limit_of(dt, control, limit.i, limit.j) : limit;
}

static DtLimit whole_step(const Solver *s) {
  DtLimit limit = s->limit;
  limit.dt *= s->settings->timestep_factor;
  limit = capped(limit, s->now.dt * s->settings->timestep_rise, CONTROL_RISE);
  return capped(limit, s->settings->max_timestep, CONTROL_MAX);
}

// The time that no step may pass, or infinity. The library may be stepped past the deck's end.
static double landing_time(const Solver *s, Goal goal) {
  if (goal.kind == GOAL_TIME) return goal.time;
  return s->settings->exact_end_time && !solver_is_finished(s) ? s->settings->end_time : INFINITY;
}

// A sum of steps may fall short of the landing time by its rounding, which is no step's worth.
static double time_after(const Solver *s, DtLimit step, double landing) {
  const double time = s->now.time + step.dt, rounding = fmin(1e-16, 1e-12 * landing);
  return step.control == CONTROL_END || time + rounding > landing ? landing : time;
}

static bool take_step(Solver *s, double landing, const Watcher *watcher) {
  const DtLimit whole = whole_step(s);
  const double least = fmax(s->settings->min_timestep, s->scheme->least_share * s->now.time);
  if (whole.dt < least) return explain_breakdown(s, s->now.step + 1, whole, least);
  const double left = landing - s->now.time;
  const bool lands = left < whole.dt * (1 + s->scheme->stretch);
  const DtLimit chosen = lands ? limit_of(left, CONTROL_END, whole.i, whole.j) : whole;
  if (isinf(chosen.dt))
    return fail(s->error, STATUS_REFUSED,
                "nothing limits the timestep, for the gas is cold and still; give max_timestep or "
                "end_time");
  if (watcher->before_step) watcher->before_step(watcher->context, chosen);
  s->now = (Moment){
      .step = s->now.step + 1,
      .time = time_after(s, chosen, landing),
      .dt = whole.dt,
  };
  const Axis first_sweep = s->now.step % 2 == 1 ? X : Y;
  if (s->tracers) tracers_begin_step(s->tracers, s->now.step);
  const DtLimit own = s->schedule->advance(s, chosen.dt, first_sweep);
  const bool has_strays = s->tracers && tracers_finish_step(s->tracers, chosen.dt);
  return settle(s, own, has_strays, watcher);
}

static bool is_reached(const Solver *s, Goal goal, int first_step) {
  switch (goal.kind) {
  case GOAL_ONE_STEP: return s->now.step > first_step;
  case GOAL_TIME: return s->now.time >= goal.time;
  default: return solver_is_finished(s);
  }
}

bool solver_drive(Solver *s, Goal goal, const Watcher *watcher) {
  const int first_step = s->now.step;
  bool goes_on = s->is_started || solver_start(s, watcher);
  while (goes_on && !is_reached(s, goal, first_step)) {
    region_enter(s->patch.recorder, REGION_STEP);
    goes_on = take_step(s, landing_time(s, goal), watcher) &&
              (!watcher->after_step || watcher->after_step(watcher->context)) && !s->agreed_request;
    region_leave(s->patch.recorder);
  }
  return !failed(s->error);
}

bool solver_is_finished(const Solver *s) {
  const Settings *settings = s->settings;
  const bool is_time_up = settings->exact_end_time ? s->now.time >= settings->end_time
                                                   : s->now.time + 1e-16 > settings->end_time;
  const bool is_last_step = settings->end_step != NO_END_STEP && s->now.step >= settings->end_step;
  return s->now.step > 0 && (is_time_up || is_last_step);
}
