#include "app/run.h"

#include "app/ending.h"
#include "app/judging.h"
#include "app/outputs.h"
#include "app/preparation.h"
#include "app/time_loop.h"
#include "base/fatal.h"
#include "comm/launcher.h"
#include "profile/collect.h"
#include "profile/trace_files.h"
#include "report/json_report.h"
#include "report/terminal.h"

static void print_peaks(const Simulation *s, const Setup *setup) {
  const Solver *solver = &s->solver;
  const Peaks own = solver->backend->measure_peaks(&solver->patch);
  RankAccount account = open_account(0);
  account.bytes_per_second = own.bytes;
  account.flops_per_second = own.flops;
  const ByRank ranks = collect_ranks(solver->comm, &account, &s->job->idle_ranks);
  if (comm_agree(solver->comm, solver->error) && is_first_rank(s))
    report_peaks(stdout, setup, &ranks);
  memory_delete(ranks.rank);
}

// Some launchers give each rank a terminal of its own, wherever their own output goes.
static EchoStyle echo_style(const Options *options) {
  if (options->quiet) return ECHO_NOTHING;
  return is_terminal(stdout) && !was_launched() ? ECHO_PROGRESS : ECHO_STEPS;
}

static void write_trace(Simulation *s, Output *file, const RunReport *report) {
  const Setup *setup = &report->setup;
  const int *cells = report->settings->mesh.cells;
  const TraceCaption caption = {
      .backend = setup->backend,
      .schedule = setup->schedule,
      .scheme = scheme_names[report->settings->scheme],
      .arithmetic = setup->arithmetic,
      .has_one_arithmetic = report->settings->scheme == ACCURATE_SCHEME,
      .cells = {cells[X], cells[Y]},
      .ranks = setup->ranks,
      .threads = setup->threads,
      .steps = report->profile->region[REGION_STEP].calls,
      .wall_seconds = report->wall_seconds,
      .peak_bytes = report->memory.peak_bytes,
  };
  Trace trace = collect_trace(s->recorder, s->solver.comm);
  output_begin(file, &s->lost_output);
  if (file->stream && has_suffix(file->path, ".svg"))
    write_trace_svg(file->stream, &trace, &caption);
  else if (file->stream)
    write_trace_json(file->stream, &trace, &caption);
  output_finish(file, &s->lost_output);
  trace_destroy(&trace);
}

// Each file is closed before the next is written, so that the later ones can tell of its loss.
static void write_results(Simulation *s, const Log *log, Outputs *files, RunReport *report) {
  Comm *comm = s->solver.comm;
  if (s->job->options.dump && report->has_final) write_dump(s, &files->dump);
  report->memory = collect_memory_use(comm);
  if (s->recorder) {
    report->profile = memory_new(1, sizeof(Profile));
    *report->profile =
        collect_profile(s->recorder, comm, (double)box_area(s->solver.patch.chunk.domain));
    if (s->job->options.trace) write_trace(s, &files->trace, report);
  }

  Ending ending = ending_of(s, report);
  log_ending(log, report, &ending);
  output_close(&files->log, &s->lost_output);
  ending = ending_of(s, report);
  fflush(stdout); // the report may be going there too, and must not land within a line
  output_begin(&files->report, &s->lost_output);
  if (files->report.stream) report_write(files->report.stream, report, &ending);
  output_finish(&files->report, &s->lost_output);
}

static void run_with_outputs(Simulation *s, Outputs *files, RunReport *report) {
  const Options *options = &s->job->options;
  Solver *solver = &s->solver;
  // All that can refuse the run comes before any file is changed.
  if (!solver_fill(solver)) return;
  // A restart's log, report and checkpoints give the deck's states as the problem's.
  if (options->restart &&
      !restore_checkpoint(solver, &s->copies, options->restart, ALL_STATES, &s->lineage))
    return;
  if (!open_outputs(s, files)) return;

  const Log log =
      is_first_rank(s) ? (Log){files->log.stream, stdout, echo_style(options)} : (Log){0};
  log_header(&log, report);
  output_flush(&files->log, &s->lost_output);
  fflush(stdout);
  report->own_account = open_account(box_area(solver->patch.chunk.cells));
  if (comm_agree(solver->comm, &s->lost_output)) run_time_loop(s, &log, &files->log, report);
  judge_run(s, report);
  write_results(s, &log, files, report);
}

Ending run_job(Job *job, Comm *comm) {
  Error error = {0};
  Simulation s = {.job = job,
                  .solver = {.settings = &job->settings,
                             .decomposition = job->decomposition,
                             .part = comm_place(comm).rank,
                             .comm = comm,
                             .error = &error},
                  .last_written = {NEVER, NEVER, NEVER}};
  RunReport report = {.settings = &job->settings, .notes = &job->notes};
  Outputs files = {0};
  if (prepare(&s, &job->notes, &report.setup)) {
    if (job->options.peaks)
      print_peaks(&s, &report.setup);
    else if (job->options.check)
      log_header(&(Log){.file = is_first_rank(&s) ? stdout : NULL}, &report);
    else
      run_with_outputs(&s, &files, &report);
  }
  release_outputs(&s, &files);
  release_copies(&s.solver, &s.copies);
  solver_close(&s.solver);
  comm_agree(comm, &error);

  const Ending ending = ending_of(&s, &report);
  recorder_destroy(s.recorder);
  memory_delete(report.summary);
  memory_delete(report.profile);
  memory_delete(report.copies.piece);
  memory_delete(report.by_rank.rank);
  return ending;
}
