// Takes a solver's state to the host and to a checkpoint, and back, for the program and the
// library.
#pragma once

#include "deck/deck.h"
#include "fields/output.h"
#include "fields/snapshot.h"
#include "solver/solver.h"

// Of what is on a device. On a CPU nothing is copied.
typedef struct {
  Buffer of[FIELD_COUNT], tracers;
  int64_t *tracers_by_rank;
} HostCopies;

// Every rank calls it. It is good until the next step. A failure is left in the solver's error.
Snapshot take_snapshot(const Solver *solver, HostCopies *copies, FieldSet fields);
void release_copies(const Solver *solver, HostCopies *copies);

// The host memory that snapshots of these fields, and of the tracers, take.
double snapshot_bytes(const Solver *solver, FieldSet fields);

// The file's failure goes in `loss`, and the solver's in its own error.
void save_checkpoint(const Solver *solver, HostCopies *copies, uint64_t lineage, Output *file,
                     Error *loss);

// Sets the state, the tracers, the moment and `lineage`, if the file's deck agrees with the
// solver's in those states. After a failure the solver is fit only to be closed.
bool restore_checkpoint(Solver *solver, HostCopies *copies, const char *path, Painted must_match,
                        uint64_t *lineage);
