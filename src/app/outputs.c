#include "app/outputs.h"

#include "app/run_files.h"

#include <sys/stat.h>
#include <unistd.h>

void open_outputs(const Job *job, Outputs *files, Error *error) {
  const Options *options = &job->options;
  *files = (Outputs){.log = {.path = options->log, .is_continued = options->restart != NULL},
                     .report.path = options->json,
                     .trace.path = options->trace};
  // If the folder cannot be made, nor can its file, and that gives the cause.
  const bool is_folder_new = options->dump && mkdir(options->dump, 0777) == 0;
  if (options->dump) {
    snprintf(files->dump_path, sizeof files->dump_path, "%s/fields.txt", options->dump);
    files->dump.path = files->dump_path;
    snprintf(files->tracer_dump_path, sizeof files->tracer_dump_path, "%s/tracers.csv",
             options->dump);
    if (has_tracers(&job->settings)) files->tracer_dump.path = files->tracer_dump_path;
  }
  const char *const dumped[] = {files->dump.path, files->tracer_dump.path, NULL};
  Output *const all[] = {&files->log, &files->report, &files->trace, &files->dump,
                         &files->tracer_dump};
  if (check_run_files(job, dumped, error)) outputs_open(all, COUNT_OF(all), error);
  if (failed(error) && is_folder_new) rmdir(options->dump);
}
