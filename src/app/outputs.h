// The files that rank 0 holds open through a run.
#pragma once

#include "app/job.h"
#include "fields/output.h"

typedef struct {
  Output log, report, trace, dump, tracer_dump;
  char dump_path[PATH_BYTES], tracer_dump_path[PATH_BYTES];
} Outputs;

// Opens those that the job asks for, or leaves every file as it was.
void open_outputs(const Job *job, Outputs *files, Error *error);
