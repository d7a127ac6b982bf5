// A job that is being run: the solver, and what the program keeps beside it.
#pragma once

#include "app/job.h"
#include "fields/capture.h"

enum { CHECKPOINTS, VTK_FILES, IMAGES, FILE_KINDS, NEVER = -1 };

typedef struct {
  const Job *job;
  Solver solver;
  uint64_t lineage;             // of the checkpoint that it restarts from, as in a Snapshot
  int last_written[FILE_KINDS]; // the step, or NEVER
  double time_of_last_occasion; // to write them
  bool has_outgrown_xdmf;       // on rank 0
  Output checkpoint;            // every rank writes to it, and rank 0 reserves it
  HostCopies copies;
  Recorder *recorder; // of the step loop, if it was profiled or traced

  // Two reasons to stop that leave the state good, unlike the solver's error.
  int signal;
  Error lost_output;
} Simulation;

INLINE bool is_first_rank(const Simulation *s) {
  return comm_place(s->solver.comm).rank == 0;
}
