// What rank 0 takes hold of before a run: the log, the checkpoint, the files that it writes at the
// end, and the folder's series.
#pragma once

#include "app/dump_files.h"
#include "app/job.h"

typedef struct {
  Output log, report, trace;
  DumpFiles dump;
  Claim vtk, pictures;
  const char *unused_folder; // made for the dump of a run that has yet to start
} Outputs;

// Every rank calls it, and all get the same error. It takes those that the job asks for, or leaves
// every file as it was. They are to be released even then.
bool open_outputs(Simulation *simulation, Outputs *files);
void release_outputs(Simulation *simulation, Outputs *files);
