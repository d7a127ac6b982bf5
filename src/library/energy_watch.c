#include "library/energy_watch.h"

#include "library/call.h"
#include "solver/diagnostics.h"
#include "solver/energy_drift.h"

// The first few summaries let a short script be told at once.
enum { FIRST_SUMMARIES = 8, STEPS_PER_SUMMARY = 100 };

static bool is_watching(const clover_solver *solver) {
  return is_working(solver) && !solver->energy_watch.has_warned && !failed(&solver->error) &&
         is_closed_box(&solver->settings);
}

static bool can_afford_summary(const clover_solver *solver) {
  return solver->energy_watch.summaries_taken <
         FIRST_SUMMARIES + solver->core->now.step / STEPS_PER_SUMMARY;
}

static bool summarise(clover_solver *solver, Summary *summary) {
  solver->energy_watch.summaries_taken++;
  *summary = take_summary(solver->core);
  return comm_agree(solver->core->comm, &solver->error);
}

void watch_before_steps(clover_solver *solver, Goal goal) {
  EnergyWatch *watch = &solver->energy_watch;
  if (!solver->core->is_started) watch->has_start = false;
  if (is_watching(solver) && !watch->has_start &&
      (goal.kind == GOAL_DECKS_END || can_afford_summary(solver)))
    watch->has_start = summarise(solver, &watch->start);
}

// A call that the wall time has cut short is passed over, so that the warning never depends on it.
static bool is_time_to_look(const clover_solver *solver, Goal goal) {
  const Solver *s = solver->core;
  if (goal.kind == GOAL_TIME) return s->now.time >= goal.time && can_afford_summary(solver);
  if (solver_is_finished(s) && !solver->is_finished) return true;
  return goal.kind == GOAL_ONE_STEP && s->now.step % STEPS_PER_SUMMARY == 0;
}

static bool can_compare(const clover_solver *solver) {
  return is_watching(solver) && solver->energy_watch.has_start && solver->core->is_started;
}

void watch_after_steps(clover_solver *solver, Goal goal) {
  Summary now;
  const bool looks =
      can_compare(solver) && is_time_to_look(solver, goal) && summarise(solver, &now);
  watch_summary(solver, looks ? &now : NULL);
}

void watch_summary(clover_solver *solver, const Summary *summary) {
  char text[MESSAGE_BYTES] = "";
  bool has_drifted =
      summary && can_compare(solver) &&
      describe_energy_drift(&solver->settings, &solver->energy_watch.start, summary, text);
  share(solver, &has_drifted, sizeof has_drifted);
  if (!has_drifted) return;
  share(solver, text, sizeof text);
  note(&solver->notes, NOTE_WARNING, "%s", text);
  solver->energy_watch.has_warned = true;
}
