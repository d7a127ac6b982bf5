// What rank 0 takes hold of before a run: the files that it writes at the end, the log, and the
// folder's series.
#pragma once

#include "app/dump_files.h"
#include "app/job.h"
#include "fields/series.h"

typedef struct {
  Output log, report, trace;
  DumpFiles dump;
  SeriesClaim vtk, pictures;
} Outputs;

// Takes those that the job asks for, or leaves every file as it was. They are to be released even
// then.
void open_outputs(const Job *job, Outputs *files, Error *error);
void release_outputs(Outputs *files);
