#include "report/log.h"

#include "base/numbers.h"
#include "deck/deck_print.h"
#include "profile/tables.h"
#include "report/hosts.h"
#include "report/terminal.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static void say(const Log *log, const char *format, ...) PRINTF_LIKE(2);

static void say(const Log *log, const char *format, ...) {
  FILE *const streams[] = {log->file, log->echo};
  for (int k = 0; k < COUNT_OF(streams); k++) {
    if (!streams[k]) continue;
    va_list arguments;
    va_start(arguments, format);
    vfprintf(streams[k], format, arguments);
    va_end(arguments);
  }
}

static Log file_alone(const Log *log) {
  return (Log){.file = log->file};
}
static Log for_steps(const Log *log) {
  return log->style == ECHO_STEPS ? *log : file_alone(log);
}

static const char *or_none(const char *part) {
  return part ? part : "not built in";
}

#define INEXACT_BUILD "not exact: built with EXACT=0, so its flags rule loops and omp-target"

static void say_method(const Log *log, const Setup *setup, const Settings *settings) {
  say(log, " Scheme         %s, because %s\n", scheme_names[settings->scheme],
      settings->why_scheme);
  if (settings->axisymmetric)
    say(log, " Geometry       axisymmetric about y = 0; summaries are of the whole solid\n");
  if (setup->build.is_exact && settings->scheme == ACCURATE_SCHEME)
    say(log, " Rounding       the accurate scheme's own, with the same bits on every machine\n");
  else if (setup->build.is_exact)
    say(log, " Rounding       %s%s\n", setup->arithmetic,
        rounding_of(setup) == FAST_ROUNDING ? ": its own bits, and not CloverLeaf's" : "");
  else
    say(log, " Rounding       " INEXACT_BUILD "%s\n",
        strcmp(setup->arithmetic, "fast") == 0 ? "; fast arithmetic" : "");
}

static void say_build(const Log *log, const Build *build) {
  if (build->commit) say(log, " Commit         %s\n", build->commit);
  say(log, " Compiler       %s\n Flags          %s\n", build->compiler, build->flags);
  say(log, " MPI            %s\n OpenMP         %s\n CUDA           %s\n", or_none(build->mpi),
      or_none(build->openmp), or_none(build->cuda));
  say(log, " HIP            %s\n Offload        %s\n", or_none(build->hip),
      or_none(build->offload));
  say(log, " Checkpoints    %s\n Pictures       %s\n", or_none(build->hdf5), or_none(build->png));
}

void print_build(FILE *stream, const Build *build) {
  const Log log = {.echo = stream};
  say(&log, "clover_leaf %s\n", build->version);
  if (!build->is_exact) say(&log, " Rounding       " INEXACT_BUILD "\n");
  say_build(&log, build);
}

static void say_setup(const Log *log, const Setup *setup) {
  char needed[VALUE_BYTES], fields[VALUE_BYTES], tracers[VALUE_BYTES];
  format_bytes(setup->needed_bytes, needed, sizeof needed);
  format_bytes(setup->field_bytes, fields, sizeof fields);
  format_bytes(setup->tracer_bytes, tracers, sizeof tracers);
  if (setup->label) say(log, " Label          %s\n", setup->label);
  say(log, " Deck           %s\n", setup->deck);
  if (setup->restart) say(log, " Restart        %s\n", setup->restart);
  say(log, " Ranks          %d, as %dx%d\n", setup->ranks, setup->parts[X], setup->parts[Y]);
  say(log, " Threads        %d a rank, %s%s\n", setup->threads, setup->binding,
      setup->is_oversubscribed ? "; more than there are cores" : "");
  say(log, " Back end       %s, on %s\n", setup->backend, setup->device);
  say(log, " Schedule       %s\n", setup->schedule);
  if (setup->vector_width > 0)
    say(log, " Vector width   %d doubles (%s)\n", setup->vector_width, setup->vectors);
  else
    say(log, " Vector width   %s\n", setup->vectors);
  if (setup->halo_path) say(log, " Halos          %s\n", setup->halo_path);
  say(log, " Memory         %s a rank, for fields (%s)", needed, fields);
  if (setup->tracer_bytes > 0) say(log, ", tracers as they start (%s)", tracers);
  say(log, " and all else\n");
  if (setup->halo_share > 0)
    say(log, " Halo           %.3g %% of a rank's cells, in ghost cells from its neighbours\n",
        100 * setup->halo_share);
}

static const char *const labels[] = {"Warning", "Notice", "No effect"};

static void print_note(FILE *stream, NoteKind kind, const char *text) {
  if (kind != NOTE_NO_EFFECT)
    fprintf(stream, "clover_leaf: %s: %s\n", kind == NOTE_WARNING ? "warning" : "notice", text);
}

void print_notes(FILE *stream, const Notes *notes) {
  for (int k = 0; k < notes->count; k++)
    print_note(stream, notes->note[k].kind, notes->note[k].text);
}

void log_header(const Log *log, const RunReport *report) {
  const Log file = file_alone(log);
  say(log, "clover_leaf %s\n\n", report->setup.build.version);
  // Log collectors look for CloverLeaf 1.3's own banner.
  say(log, "Clover Version    1.300\n   Task Count %6d\n Thread Count: %5d\n\n",
      report->setup.ranks, report->setup.threads);
  say_setup(log, &report->setup);
  say_method(log, &report->setup, report->settings);
  say_build(&file, &report->setup.build);
  if (log->file) print_settings(log->file, report->settings);
  for (int k = 0; k < report->notes->count; k++)
    say(&file, " %s: %s\n", labels[report->notes->note[k].kind], report->notes->note[k].text);
}

void log_step(const Log *log, int step, double time, DtLimit limit, const Mesh *mesh) {
  const Log steps = for_steps(log);
  say(&steps, " Step %7d time %11.7f control %8s    timestep  %9.2E %7d, %7d x %9.2E y %9.2E\n",
      step, time, control_name(limit.control), limit.dt, limit.i + 1, limit.j + 1,
      mesh_centre(mesh, X, limit.i), mesh_centre(mesh, Y, limit.j));
}

static void say_wall_clock(const Log *log, double seconds) {
  say(log, " Wall clock %11.6f\n", seconds);
}

void log_step_times(const Log *log, double wall_seconds, double average_per_cell,
                    double latest_per_cell) {
  const Log steps = for_steps(log);
  say_wall_clock(&steps, wall_seconds);
  say(&steps, " Average time per cell %13.4E\n Step time per cell    %13.4E\n", average_per_cell,
      latest_per_cell);
}

void log_note(const Log *log, NoteKind kind, const char *text) {
  if (!log->file) return;
  fprintf(log->file, " %s: %s\n", labels[kind], text);
  if (log->style == ECHO_PROGRESS) clear_progress(log->echo);
  fflush(log->echo);
  print_note(stderr, kind, text);
}

static void say_summary(const Log *log, const Summary *s) {
  say(log, "\n Time    %.15g\n", s->time);
  say(log, "%13s %22s %22s %22s %22s %22s %22s %22s\n", "", "Volume", "Mass", "Density", "Pressure",
      "Internal Energy", "Kinetic Energy", "Total Energy");
  say(log, " step: %6d %22.15E %22.15E %22.15E %22.15E %22.15E %22.15E %22.15E\n\n", s->step,
      s->volume, s->mass, s->density, s->pressure, s->internal_energy, s->kinetic_energy,
      s->total_energy);
}

void log_summary(const Log *log, const Summary *summary) {
  const Log steps = for_steps(log);
  say_summary(&steps, summary);
}

// Fortran's E16.7, which has a zero before the point.
static void say_fortran_real(const Log *log, double value) {
  char text[VALUE_BYTES];
  snprintf(text, sizeof text, "%.6E", value);
  if (!isfinite(value)) {
    say(log, "%16s", text);
    return;
  }
  const long exponent = strtol(strchr(text, 'E') + 1, NULL, 10) + (value != 0);
  say(log, "   0.%c%.6sE%+03ld", text[0], text + 2, exponent);
}

static void say_test(const Log *log, const Verdict *test) {
  const Log echo = {.echo = log->echo};
  if (isnan(test->error_percent)) {
    say(log, "\nTest problem %3d does not have the expected digest\n", test->problem);
  } else {
    say(log, "\nTest problem %3d is within", test->problem);
    say_fortran_real(log, test->error_percent);
    say(log, "%% of the expected solution\n");
  }
  say(log, " This test is considered %s\n", test->passed ? "PASSED" : "NOT PASSED");
  if (test->excuse) say(log, " %s\n", test->excuse);
  const char *outcome = test->passed ? "PASSED" : "FAILED";
  say(&echo, "Outcome: %s\n - Problem: %d\n - Outcome: %s\n", outcome, test->problem, outcome);
}

static void say_costs(const Log *log, const RunReport *report) {
  if (report->figure_of_merit > 0)
    say(log, " Figure of merit %.6E cell-steps a second\n", report->figure_of_merit);
  for (EnergySource source = 0; source < ENERGY_SOURCES; source++)
    if (report->energy.is_known[source])
      say(log, " Energy used    %.6g J, by %s\n", report->energy.joules[source],
          energy_source_name(source));
}

void log_ending(const Log *log, const RunReport *report, const Ending *ending) {
  FILE *const streams[] = {log->file, log->echo};
  const Log file = file_alone(log), echo = {.echo = log->echo};
  if (log->style == ECHO_PROGRESS) clear_progress(log->echo);
  for (int k = 0; k < COUNT_OF(streams) && shows_profile(report); k++)
    if (streams[k]) print_profile(streams[k], report->profile, &report->memory);
  if (report->has_final) {
    if (log->style == ECHO_PROGRESS) show_closing_summary(log->echo, report);
    if (log->style == ECHO_NOTHING) say_summary(&echo, &report->summary[report->summary_count - 1]);
    say(log, " State digest   %016" PRIx64 "\n", report->digest);
    if (has_tracers(report->settings))
      say(log,
          " Tracer digest  %016" PRIx64 ", of %" PRId64 " tracers; %" PRId64 " have flowed out\n",
          report->tracers.digest, report->tracers.count, report->tracers.removed);
    say_costs(log, report);
    for (int k = 0; k < COUNT_OF(streams); k++) {
      if (!streams[k]) continue;
      print_ranks(streams[k], &report->by_rank);
      print_copies(streams[k], &report->copies, &report->by_rank);
    }
  }
  if (report->test.is_given) say_test(log, &report->test);
  // Harnesses take "Clover is finishing" to mean that the timing is of a whole run.
  if (ending->exit_code > EXIT_MISSED_ANSWER) {
    say(&file, "\n Error: %s\n", ending->message);
    say(log, "\n Calculation stopped after step %d\n", report->last_step);
    say_wall_clock(log, report->wall_seconds);
  } else {
    say(log, "\n Calculation complete\n Clover is finishing\n");
    say_wall_clock(log, report->wall_seconds);
    say(log, " First step overhead %12.4E\n", report->first_step_overhead);
  }
  // Nothing longer may follow: log collectors look for the wall clock in the last 22 lines.
  for (int k = 0; k < COUNT_OF(streams) && shows_profile(report); k++)
    if (streams[k]) print_classic_profile(streams[k], report->profile);
}
