#include "app/outputs.h"

#include "app/field_files.h"
#include "app/run_files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

// The run that is writing it keeps its descriptor, and so goes on under the new name.
static bool move_aside(const char *log) {
  char target[PATH_BYTES], aside[PATH_BYTES];
  if (!follow_links(log, target)) return false;
  snprintf(aside, sizeof aside, "%.4100s.XXXXXX", target);
  const int placeholder = mkstemp(aside);
  if (placeholder < 0) return false;
  close(placeholder);
  if (rename(target, aside) != 0) {
    const int cause = errno;
    unlink(aside);
    errno = cause;
    return cause == ENOENT; // a third run has moved it
  }
  fprintf(stderr, "clover_leaf: notice: another run is writing %s, so its log is now %s\n", log,
          aside);
  return true;
}

// It alone is written under its own name, for it is read while the run goes.
static bool open_log(Output *log, bool is_continued, Error *error) {
  if (is_stream(log->path)) return output_begin(log, error);
  int file;
  while ((file = open_locked(log->path, O_APPEND)) < 0 && errno == EWOULDBLOCK &&
         move_aside(log->path))
    continue;
  if (file >= 0 && (is_continued || ftruncate(file, 0) == 0)) log->stream = fdopen(file, "a");
  return log->stream || cannot_write(log->path, error);
}

// One run at a time writes a folder's VTK files, and one its pictures.
static bool claim_series(const Settings *settings, Outputs *files, Error *error) {
  return (!is_ever_due(settings->visit) ||
          claim_take(&files->vtk, "clover.vtk", "VTK files in this folder", error)) &&
         (!is_ever_due(settings->image) ||
          claim_take(&files->pictures, "clover.png", "pictures in this folder", error));
}

static bool reserve_outputs(Simulation *s, Outputs *files, Error *error) {
  const Job *job = s->job;
  const Options *options = &job->options;
  files->log.path = options->log;
  files->report.path = options->json;
  files->trace.path = options->trace;
  // If the folder cannot be made, nor can its file, and that gives the cause.
  if (options->dump && mkdir(options->dump, 0777) == 0) files->unused_folder = options->dump;
  if (options->dump) name_dump_files(&files->dump, options->dump, has_tracers(&job->settings));
  const char *const dumped[] = {files->dump.fields.path, files->dump.tracers.path, NULL};
  return check_run_files(job, dumped, error) && claim_series(&job->settings, files, error) &&
         output_reserve(&s->checkpoint, error) && output_reserve(&files->report, error) &&
         output_reserve(&files->trace, error) && reserve_dump_files(&files->dump, error);
}

bool open_outputs(Simulation *s, Outputs *files) {
  Error *error = s->solver.error;
  s->checkpoint = (Output){.path = job_checkpoint_path(s->job), .is_durable = true};
  if (is_first_rank(s)) reserve_outputs(s, files, error);
  if (!comm_agree(s->solver.comm, error) || !try_field_files(s)) return false;
  if (is_first_rank(s) && open_log(&files->log, s->job->options.restart != NULL, error)) {
    files->unused_folder = NULL;
    // Like the log they tell how a run went, so if this one is killed no other's may stand for it.
    output_withdraw(&files->report, error);
    output_withdraw(&files->trace, error);
  }
  return comm_agree(s->solver.comm, error);
}

void release_outputs(Simulation *s, Outputs *files) {
  Output *const all[] = {&s->checkpoint, &files->log,         &files->report,
                         &files->trace,  &files->dump.fields, &files->dump.tracers};
  for (int k = 0; k < COUNT_OF(all); k++) output_release(all[k]);
  claim_release(&files->vtk);
  claim_release(&files->pictures);
  if (files->unused_folder) rmdir(files->unused_folder);
}
