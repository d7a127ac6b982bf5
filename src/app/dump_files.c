#include "app/dump_files.h"

#include "fields/dump.h"
#include "fields/tracer_dump.h"

#include <fcntl.h>
#include <sys/stat.h>

void name_dump_files(DumpFiles *files, const char *folder, bool has_tracers) {
  snprintf(files->fields_path, sizeof files->fields_path, "%s/fields.txt", folder);
  snprintf(files->tracers_path, sizeof files->tracers_path, "%s/tracers.csv", folder);
  files->fields.path = files->fields_path;
  files->tracers.path = has_tracers ? files->tracers_path : NULL;
}

// Nothing in a CSV says who wrote it. So a dump's files are given the same time of change, to the
// nanosecond, which a user's own file, or one that has been edited, does not have.
static void pair(const DumpFiles *files) {
  const char *fields = files->fields.partial, *tracers = files->tracers.partial;
  struct stat status;
  if (fields[0] && tracers[0] && stat(fields, &status) == 0)
    utimensat(AT_FDCWD, tracers, (struct timespec[]){status.st_atim, status.st_mtim}, 0);
}

static bool holds_pair(const DumpFiles *files) {
  struct stat fields, tracers;
  char start[sizeof TRACER_DUMP_HEAD], target[PATH_BYTES];
  return stat(files->fields_path, &fields) == 0 && stat(files->tracers_path, &tracers) == 0 &&
         fields.st_mtim.tv_sec == tracers.st_mtim.tv_sec &&
         fields.st_mtim.tv_nsec == tracers.st_mtim.tv_nsec &&
         follow_links(files->tracers_path, target) && read_start(target, start, sizeof start) &&
         strcmp(start, TRACER_DUMP_HEAD) == 0;
}

bool reserve_dump_files(DumpFiles *files, Error *error) {
  if (!output_reserve(&files->fields, error) || !output_reserve(&files->tracers, error))
    return false;
  // An earlier dump's tracers go even if this run has none.
  Output old = {.path = !files->tracers.path && holds_pair(files) ? files->tracers_path : NULL};
  const bool ok = output_reserve(&old, error);
  output_release(&old);
  return ok;
}

// The old tracers go first, so that they never lie beside the new fields.
static bool replace_dump(DumpFiles *files, Error *error) {
  if (!output_close(&files->fields, error) || !output_close(&files->tracers, error)) return false;
  pair(files);
  if (!files->tracers.path) remove_partials(files->tracers_path);
  const bool replaces_tracers = files->tracers.path || holds_pair(files);
  return (!replaces_tracers || output_withdraw(&(Output){.path = files->tracers_path}, error)) &&
         output_finish(&files->fields, error) && output_finish(&files->tracers, error);
}

void write_dump(Simulation *s, DumpFiles *files) {
  Comm *comm = s->solver.comm;
  const Snapshot snapshot = take_snapshot(&s->solver, &s->copies, STATE_FIELDS);
  if (!comm_agree(comm, s->solver.error)) return;
  const bool is_writing = files->fields.path && output_begin(&files->fields, &s->lost_output) &&
                          output_begin(&files->tracers, &s->lost_output);
  dump_state(files->fields.stream, &snapshot, comm);
  if (s->solver.tracers)
    dump_tracers(files->tracers.stream, &snapshot.tracers, snapshot.settings, comm);
  if (is_writing) replace_dump(files, &s->lost_output);
  output_abandon(&files->fields);
  output_abandon(&files->tracers);
}
