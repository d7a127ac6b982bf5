#include "app/outputs.h"

#include "app/run_files.h"
#include "fields/file_lock.h"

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
  const char *mode = is_continued ? "ae" : "we";
  if (is_stream(log->path)) {
    log->stream = fopen(log->path, mode);
  } else {
    int file;
    while ((file = open_locked(log->path, 0)) < 0 && errno == EWOULDBLOCK && move_aside(log->path))
      continue;
    if (file >= 0 && (is_continued || ftruncate(file, 0) == 0)) log->stream = fdopen(file, mode);
  }
  return log->stream || cannot_write(log->path, error);
}

static bool claim_series(const Settings *settings, Outputs *files, Error *error) {
  return (!is_ever_due(settings->visit) || series_claim(&files->vtk, GRID_FRAMES, error)) &&
         (!is_ever_due(settings->image) || series_claim(&files->pictures, PICTURE_FRAMES, error));
}

void open_outputs(const Job *job, Outputs *files, Error *error) {
  const Options *options = &job->options;
  *files = (Outputs){
      .log.path = options->log, .report.path = options->json, .trace.path = options->trace};
  // If the folder cannot be made, nor can its file, and that gives the cause.
  const bool is_folder_new = options->dump && mkdir(options->dump, 0777) == 0;
  if (options->dump) name_dump_files(&files->dump, options->dump, has_tracers(&job->settings));
  const char *const dumped[] = {files->dump.fields.path, files->dump.tracers.path, NULL};
  Output *const at_end[] = {&files->report, &files->trace, &files->dump.fields,
                            &files->dump.tracers};
  bool ok = check_run_files(job, dumped, error) && claim_series(&job->settings, files, error);
  for (int k = 0; k < COUNT_OF(at_end) && ok; k++) ok = output_reserve(at_end[k], error);
  if (!ok || !open_log(&files->log, options->restart != NULL, error)) {
    if (is_folder_new) rmdir(options->dump);
    return;
  }
  // Like the log they tell how a run went, so if this one is killed no other's may stand for it.
  output_withdraw(&files->report, error);
  output_withdraw(&files->trace, error);
  for (int k = 0; k < COUNT_OF(at_end); k++)
    if (at_end[k]->path) remove_abandoned(at_end[k]->path);
}

void release_outputs(Outputs *files) {
  Output *const all[] = {&files->log, &files->report, &files->trace, &files->dump.fields,
                         &files->dump.tracers};
  for (int k = 0; k < COUNT_OF(all); k++) output_abandon(all[k]);
  series_release(&files->vtk);
  series_release(&files->pictures);
}
