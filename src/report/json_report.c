#include "report/json_report.h"

#include "base/json.h"
#include "profile/tables.h"
#include "report/hosts.h"

#include <inttypes.h>
#include <math.h>

enum { REPORT_FORMAT = 1 };

static void write_keyword(Json *json, const Keyword *keyword, double value) {
  const char *const *names = keyword_names(keyword);
  if (keyword->kind == TAKES_SWITCH)
    json_bool(json, keyword->name, value != 0);
  else if (names && !isnan(value))
    json_string(json, keyword->name, names[(int)value]);
  else
    json_real(json, keyword->name, value);
}

static void write_defaults(Json *json, const Keyword *keywords) {
  for (const Keyword *keyword = keywords; keyword->name; keyword++)
    if (keyword->role >= SHAPES_ANSWER) write_keyword(json, keyword, keyword->default_value);
}

// Tells a reader which settings make the problem, and what a report that lacks one had.
static void write_problem_defaults(Json *json) {
  json_open(json, "problem_defaults", '{');
  write_defaults(json, setting_keywords);
  json_open(json, "states", '{');
  write_defaults(json, state_keywords);
  json_close(json, '}');
  json_close(json, '}');
}

static void write_settings(Json *json, const Settings *settings, bool with_unused) {
  json_open(json, "settings", '{');
  for (const Keyword *keyword = setting_keywords; keyword->name; keyword++)
    write_keyword(json, keyword, keyword_get(keyword, settings));
  json_open(json, "states", '[');
  for (int k = 0; k < settings->state_count; k++) {
    json_open(json, NULL, '{');
    json_whole(json, "number", settings->state[k].number);
    for (const Keyword *keyword = state_keywords; keyword->name; keyword++)
      if (with_unused || state_uses(&settings->state[k], keyword))
        write_keyword(json, keyword, keyword_get(keyword, &settings->state[k]));
    json_close(json, '}');
  }
  json_close(json, ']');
  json_close(json, '}');
}

static void write_build(Json *json, const Build *build) {
  json_open(json, "build", '{');
  json_string(json, "version", build->version);
  json_string(json, "commit", build->commit);
  json_string(json, "compiler", build->compiler);
  json_string(json, "flags", build->flags);
  json_string(json, "mpi", build->mpi);
  json_string(json, "openmp", build->openmp);
  json_string(json, "cuda", build->cuda);
  json_string(json, "hip", build->hip);
  json_string(json, "offload", build->offload);
  json_bool(json, "exact", build->is_exact);
  json_string(json, "hdf5", build->hdf5);
  json_string(json, "png", build->png);
  json_close(json, '}');
}

static void write_run(Json *json, const Setup *setup, const Settings *settings) {
  json_open(json, "run", '{');
  json_string(json, "label", setup->label);
  json_string(json, "started", setup->started);
  json_string(json, "job", setup->job);
  json_whole(json, "nodes", setup->nodes);
  json_whole(json, "warmup", setup->warmup);
  json_string(json, "expected", setup->expected);
  json_string(json, "deck", setup->deck);
  json_string(json, "restart", setup->restart);
  json_string(json, "backend", setup->backend);
  json_string(json, "schedule", setup->schedule);
  json_string(json, "arithmetic", setup->arithmetic);
  json_whole(json, "ranks", setup->ranks);
  json_whole(json, "threads", setup->threads);
  json_whole(json, "x_cells", settings->mesh.cells[X]);
  json_whole(json, "y_cells", settings->mesh.cells[Y]);
  json_open(json, "decomposition", '[');
  for (Axis axis = X; axis < AXES; axis++) json_whole(json, NULL, setup->parts[axis]);
  json_close(json, ']');
  json_open(json, "replicate", '[');
  for (Axis axis = X; axis < AXES; axis++) json_whole(json, NULL, copies_along(settings, axis));
  json_close(json, ']');
  json_string(json, "halo_path", setup->halo_path);
  write_settings(json, settings, true);
  write_problem_defaults(json);
  write_build(json, &setup->build);
  json_open(json, "machine", '{');
  json_string(json, "host", setup->host);
  json_string(json, "device", setup->device);
  json_string(json, "binding", setup->binding);
  json_bool(json, "oversubscribed", setup->is_oversubscribed);
  json_string(json, "vectors", setup->vectors);
  json_whole(json, "vector_width", setup->vector_width);
  json_close(json, '}');
  json_close(json, '}');
}

static void write_summary(Json *json, const char *key, const Summary *summary) {
  json_open(json, key, '{');
  json_whole(json, "step", summary->step);
  json_real(json, "time", summary->time);
  json_real(json, "volume", summary->volume);
  json_real(json, "mass", summary->mass);
  json_real(json, "density", summary->density);
  json_real(json, "pressure", summary->pressure);
  json_real(json, "internal_energy", summary->internal_energy);
  json_real(json, "kinetic_energy", summary->kinetic_energy);
  json_real(json, "total_energy", summary->total_energy);
  json_close(json, '}');
}

static void write_digest(Json *json, uint64_t digest) {
  char text[17];
  snprintf(text, sizeof text, "%016" PRIx64, digest);
  json_string(json, "digest", text);
}

static void write_tracers(Json *json, const RunReport *report) {
  if (!report->has_final || !has_tracers(report->settings)) {
    json_null(json, "tracers");
    return;
  }
  json_open(json, "tracers", '{');
  json_whole(json, "count", report->tracers.count);
  json_whole(json, "removed", report->tracers.removed);
  write_digest(json, report->tracers.digest);
  json_close(json, '}');
}

static void write_results(Json *json, const RunReport *report) {
  if (report->has_final) {
    write_summary(json, "final", &report->summary[report->summary_count - 1]);
    write_digest(json, report->digest);
  } else {
    json_null(json, "final");
    json_null(json, "digest");
  }
  write_tracers(json, report);
  json_open(json, "summaries", '[');
  for (int k = 0; k < report->summary_count; k++) write_summary(json, NULL, &report->summary[k]);
  json_close(json, ']');
}

static void write_test(Json *json, const Verdict *test) {
  if (!test->is_given) {
    json_null(json, "test");
    return;
  }
  json_open(json, "test", '{');
  json_whole(json, "problem", test->problem);
  json_real(json, "error_percent", test->error_percent);
  json_bool(json, "passed", test->passed);
  json_close(json, '}');
}

static void write_energy(Json *json, const Energy *energy) {
  if (!has_energy(energy)) {
    json_null(json, "energy_joules");
    return;
  }
  json_open(json, "energy_joules", '{');
  for (EnergySource source = 0; source < ENERGY_SOURCES; source++)
    if (energy->is_known[source])
      json_real(json, energy_source_name(source), energy->joules[source]);
  json_close(json, '}');
}

static void write_memory(Json *json, const MemoryUse *memory) {
  json_open(json, "memory", '{');
  json_whole(json, "peak_bytes", (int64_t)memory->peak_bytes);
  json_open(json, "by_purpose", '[');
  for (Space space = 0; space < SPACE_COUNT; space++) {
    for (Purpose purpose = 0; purpose < PURPOSE_COUNT; purpose++) {
      if (memory->allocations[space][purpose] == 0) continue;
      json_open(json, NULL, '{');
      json_string(json, "purpose", purpose_name(purpose));
      json_string(json, "space", space_name(space));
      json_whole(json, "allocations", memory->allocations[space][purpose]);
      json_whole(json, "peak_bytes", (int64_t)memory->peak[space][purpose].max);
      json_close(json, '}');
    }
  }
  json_close(json, ']');
  json_close(json, '}');
}

void report_write(FILE *stream, const RunReport *report, const Ending *ending) {
  Json json = {.stream = stream};
  json_open(&json, NULL, '{');
  json_whole(&json, "format", REPORT_FORMAT);
  json_whole(&json, "exit_code", ending->exit_code);
  json_string(&json, "error", ending->exit_code ? ending->message : NULL);
  write_run(&json, &report->setup, report->settings);
  write_results(&json, report);
  json_real(&json, "setup_seconds", report->setup_seconds);
  json_real(&json, "wall_seconds", report->wall_seconds);
  json_real(&json, "figure_of_merit", report->figure_of_merit > 0 ? report->figure_of_merit : NAN);
  write_energy(&json, &report->energy);
  write_test(&json, &report->test);
  write_copies(&json, &report->copies, &report->by_rank);
  write_ranks(&json, &report->by_rank);
  json_open(&json, "warnings", '[');
  for (int k = 0; k < report->notes->count; k++)
    if (report->notes->note[k].kind == NOTE_WARNING)
      json_string(&json, NULL, report->notes->note[k].text);
  json_close(&json, ']');
  if (shows_profile(report)) write_profile(&json, report->profile);
  write_memory(&json, &report->memory);
  json_close(&json, '}');
}

void report_settings(FILE *stream, const Settings *settings) {
  Json json = {.stream = stream};
  json_open(&json, NULL, '{');
  write_settings(&json, settings, false);
  write_problem_defaults(&json);
  json_close(&json, '}');
}

void report_peaks(FILE *stream, const Setup *setup, const ByRank *ranks) {
  double bytes = 0, flops = 0;
  Json json = {.stream = stream};
  json_open(&json, NULL, '{');
  json_string(&json, "host", setup->host);
  json_string(&json, "device", setup->device);
  json_whole(&json, "ranks", ranks->count);
  json_whole(&json, "threads", setup->threads);
  json_open(&json, "by_rank", '[');
  for (int k = 0; k < ranks->count; k++) {
    open_rank(&json, ranks, k);
    json_real(&json, "bytes_per_second", ranks->rank[k].bytes_per_second);
    json_real(&json, "flops_per_second", ranks->rank[k].flops_per_second);
    json_close(&json, '}');
    bytes += ranks->rank[k].bytes_per_second;
    flops += ranks->rank[k].flops_per_second;
  }
  json_close(&json, ']');
  json_real(&json, "bytes_per_second", bytes);
  json_real(&json, "flops_per_second", flops);
  json_close(&json, '}');
}
