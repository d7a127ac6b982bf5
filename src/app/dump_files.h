// The files of --dump, which replace an earlier dump together or not at all.
#pragma once

#include "app/simulation.h"
#include "fields/output.h"

// Only rank 0's have names.
typedef struct {
  Output fields, tracers;
  char fields_path[PATH_BYTES], tracers_path[PATH_BYTES];
} DumpFiles;

void name_dump_files(DumpFiles *files, const char *folder, bool has_tracers);
bool reserve_dump_files(DumpFiles *files, Error *error);

// Every rank calls it. A file that cannot be written is the simulation's `lost_output`.
void write_dump(Simulation *simulation, DumpFiles *files);
