#include "app/time_loop.h"

#include "app/field_files.h"
#include "app/signals.h"
#include "base/clock.h"
#include "base/fatal.h"
#include "profile/collect.h"
#include "profile/outside_tool.h"
#include "report/terminal.h"
#include "solver/diagnostics.h"
#include "solver/energy_drift.h"
#include "solver/timestep.h"

#include <signal.h>

// The log is never further behind than this, and short steps do not each pay for a write.
#define SECONDS_BETWEEN_FLUSHES 0.1

// A request to stop is a signal's number, or this.
enum { LOG_HAS_FAILED = NSIG };

typedef struct {
  Simulation *simulation;
  Solver *solver;
  const Log *log;
  Output *log_file;
  Error log_failure;
  RunReport *report;
  int steps_taken;
  Watcher watcher;
  EnergyMeter *meter;
  double started, warmed_up, flushed, step_started, first_step_seconds;
  double writing_seconds; // the log and the files, less the waits for other ranks meanwhile
} Loop;

static int stop_request(void *loop) {
  return failed(&((Loop *)loop)->log_failure) ? LOG_HAS_FAILED : stop_signal();
}

static void heed_stop_request(Loop *loop) {
  Simulation *s = loop->simulation;
  if (loop->solver->agreed_request == LOG_HAS_FAILED) {
    comm_agree(loop->solver->comm, &loop->log_failure);
    s->lost_output = loop->log_failure;
  } else {
    s->signal = loop->solver->agreed_request;
  }
}

static void warn(void *context, const char *text) {
  const Loop *loop = context;
  note(loop->report->notes, NOTE_WARNING, "%s", text);
  log_note(loop->log, NOTE_WARNING, text);
}

static bool summarise(Loop *loop) {
  RunReport *report = loop->report;
  const Solver *solver = loop->solver;
  const int count = report->summary_count;
  if (count > 0 && report->summary[count - 1].step == solver->now.step) return true;
  region_enter(solver->patch.recorder, REGION_FIELD_SUMMARY);
  const Summary summary = take_summary(solver);
  const bool is_good = comm_agree(solver->comm, solver->error);
  region_leave(solver->patch.recorder);
  if (!is_good) return false;
  const bool is_full = (count & (count - 1)) == 0; // room doubles
  if (is_full)
    report->summary = memory_resize(report->summary, 2 * (size_t)count + 1, sizeof summary);
  report->summary[report->summary_count++] = summary;
  log_summary(loop->log, &summary);
  return true;
}

static void account_for_step(Loop *loop) {
  const Solver *solver = loop->solver;
  const double now = clock_seconds(), seconds = now - loop->step_started,
               wall_seconds = now - loop->started;
  const double cells = (double)box_area(solver->patch.chunk.domain);
  if (++loop->steps_taken == 1) loop->first_step_seconds = seconds;
  const int warmup = loop->simulation->job->options.warmup;
  if (loop->steps_taken == warmup) loop->warmed_up = now;
  if (loop->steps_taken == 2)
    loop->report->first_step_overhead = loop->first_step_seconds - seconds;
  log_step_times(loop->log, wall_seconds, wall_seconds / (cells * loop->steps_taken),
                 seconds / cells);
  if (now - loop->flushed < SECONDS_BETWEEN_FLUSHES) return;
  loop->flushed = now;
  energy_poll(loop->meter);
  output_flush(loop->log_file, &loop->log_failure);
  if (loop->log->style == ECHO_PROGRESS)
    show_progress(loop->log->echo, solver->settings,
                  (Progress){solver->now.step, loop->steps_taken, solver->now.time, solver->now.dt,
                             wall_seconds});
  fflush(stdout);
}

static void before_step(void *context, DtLimit dt) {
  Loop *loop = context;
  const Solver *solver = loop->solver;
  loop->step_started = clock_seconds();
  log_step(loop->log, solver->now.step + 1, solver->now.time, dt, &solver->settings->mesh);
  loop->writing_seconds += clock_seconds() - loop->step_started;
}

static bool after_step(void *context) {
  Loop *loop = context;
  Solver *solver = loop->solver;
  if (is_multiple(solver->now.step, solver->settings->summary_frequency) && !summarise(loop))
    return false;
  const double before_writing = comm_busy_seconds(loop->solver->comm);
  if (!write_field_files(loop->simulation, AFTER_STEP)) return false;
  region_enter(solver->patch.recorder, REGION_OUTPUT);
  account_for_step(loop);
  region_leave(solver->patch.recorder);
  loop->writing_seconds += comm_busy_seconds(loop->solver->comm) - before_writing;
  return !failed(&loop->simulation->lost_output);
}

// Returns whether it left a state that is fit to report. A signal may have come during the set-up.
static bool take_steps(Loop *loop) {
  Solver *solver = loop->solver;
  if (!solver->agreed_request &&
      !solver_drive(solver, (Goal){.kind = GOAL_DECKS_END}, &loop->watcher))
    return false;
  if (!solver_is_finished(solver)) heed_stop_request(loop);
  return true;
}

static void find_figure_of_merit(Loop *loop, double ended) {
  const int warmup = loop->simulation->job->options.warmup, steps = loop->steps_taken - warmup;
  const double cells = (double)box_area(loop->solver->patch.chunk.domain);
  if (steps > 0)
    loop->report->figure_of_merit = cells * steps / (ended - loop->warmed_up);
  else if (warmup > 0)
    warn(loop, "--warmup covers every step of the run, so it has no figure of merit");
}

static bool time_steps(Loop *loop) {
  Simulation *s = loop->simulation;
  Solver *solver = loop->solver;
  Patch *patch = &solver->patch;
  const bool is_nvidia = strcmp(solver->backend->name, "cuda") == 0;
  if (job_is_recorded(s->job)) {
    patch->recorder = s->recorder =
        recorder_for_ranks(solver->comm, solver->device.threads, s->job->options.trace != NULL);
    s->recorder->cost = solver->facts.cost;
    solver->backend->start_recording(patch);
    outside_tool_attach(s->recorder);
  }
  loop->meter = energy_start(solver->comm, is_nvidia ? &solver->device.identity : NULL);
  if (s->recorder) start_clocks(s->recorder, solver->comm);
  loop->started = loop->warmed_up = clock_seconds();
  loop->report->setup_seconds = loop->started - s->job->started;
  const double busy = comm_busy_seconds(loop->solver->comm), on_cpu = clock_cpu_seconds();
  const bool is_fit = take_steps(loop);
  RankAccount *account = &loop->report->own_account;
  account->cpu_seconds = clock_cpu_seconds() - on_cpu;
  // Rank 0 has more to write, which must not make its host look slow.
  account->compute_seconds = comm_busy_seconds(loop->solver->comm) - busy - loop->writing_seconds;
  const double ended = clock_seconds();
  loop->report->wall_seconds = ended - loop->started;
  account->wait_seconds = loop->report->wall_seconds - account->compute_seconds;
  loop->report->energy = energy_finish(loop->meter, solver->comm);
  if (is_fit) find_figure_of_merit(loop, ended);
  loop->report->last_step = solver->now.step;
  if (patch->recorder) solver->backend->finish_recording(patch);
  patch->recorder = NULL;
  return is_fit;
}

// A deck that sets end_step means to stop there. Only CloverLeaf's scheme has a default.
static void warn_if_cut_short(Loop *loop) {
  const Settings *settings = loop->solver->settings;
  const Moment now = loop->solver->now;
  if (settings->scheme != CLOVERLEAF_SCHEME || settings->end_step != default_settings().end_step ||
      now.step < settings->end_step || now.time >= settings->end_time)
    return;
  char text[MESSAGE_BYTES];
  snprintf(text, sizeof text,
           "the run reached the default end_step, %d, at time %g, short of its end_time, %g; give "
           "a larger end_step",
           settings->end_step, now.time, settings->end_time);
  warn(loop, text);
}

static void notice_energy_drift(const Loop *loop) {
  const RunReport *report = loop->report;
  const Summary *first = report->summary, *last = first + report->summary_count - 1;
  char text[MESSAGE_BYTES];
  if (describe_energy_drift(report->settings, first, last, text))
    log_note(loop->log, NOTE_NOTICE, text);
}

static void run_from_start(Loop *loop) {
  Simulation *s = loop->simulation;
  Solver *solver = loop->solver;
  if (!solver_start(solver, &loop->watcher)) return;
  // With no step taken there is nothing to save, and an earlier checkpoint is worth more.
  if (!summarise(loop) || !write_field_files(s, AT_START) || failed(&s->lost_output)) return;
  if (!time_steps(loop) || !summarise(loop)) return;
  warn_if_cut_short(loop);
  notice_energy_drift(loop);
  loop->report->digest = take_digest(solver);
  loop->report->tracers = tracers_census(solver->tracers);
  loop->report->has_final = comm_agree(solver->comm, solver->error);
  if (loop->report->has_final) write_field_files(s, AT_END);
}

void run_time_loop(Simulation *s, const Log *log, Output *log_file, RunReport *report) {
  Loop loop = {
      .simulation = s, .solver = &s->solver, .log = log, .log_file = log_file, .report = report};
  loop.watcher = (Watcher){&loop, before_step, after_step, stop_request, warn};
  run_from_start(&loop);
  if (s->has_outgrown_xdmf)
    warn(&loop, "the XDMF indexes leave out steps whose VTK files have arrays beyond 4 GiB, which "
                "ParaView would misread; use more ranks, or open the .vtk files");
}
