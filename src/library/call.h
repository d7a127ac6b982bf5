// What stands behind a clover_solver, and what every collective call begins and ends with.
#pragma once

#include "clover.h"
#include "library/energy_watch.h"
#include "library/guest.h"
#include "solver/solver.h"

struct clover_solver {
  Comm *world;
  char *deck; // as deck_text.h makes it
  Settings settings;
  SolverOptions choices; // with its own copies of the strings
  Solver *core;          // its comm is NULL on a rank that the mesh cannot use
  Team team;
  Notes notes;
  Error error;      // lasts
  Error breakdown;  // lasts until a restore
  Error refusal;    // of the last call alone
  uint64_t lineage; // as in a Snapshot
  bool was_set;     // a field, since the lineage was found
  EnergyWatch energy_watch;
  bool is_finished;
  double seconds_allowed; // to one call's steps
  bool is_visiting;
  Visit visit;
};

INLINE bool is_working(const clover_solver *solver) {
  return solver->core->comm != NULL;
}

// Opens and fills a core whose owner's members are set. Only the working ranks call it.
bool start_core(clover_solver *solver, Solver *core);

// Returns whether the call may go ahead, and the same on every rank. They must all give the same
// name, and `bytes` of argument. end_call() follows in any case, and gives the call's status.
bool begin_call(clover_solver *solver, const char *name, const void *argument, size_t bytes);
// The same, for a call that goes ahead after a breakdown too.
bool begin_salvage(clover_solver *solver, const char *name, const void *argument, size_t bytes);
clover_status end_call(clover_solver *solver);

bool is_same_on_all(Comm *comm, uint64_t value);

// Gives every rank any rank's error or refusal. Returns whether there is none.
bool agree(clover_solver *solver);

// Refuses the call on every rank, if any gave NULL for `what`.
bool require(clover_solver *solver, bool is_given, const char *what);

// Rank 0 always has work, and tells the idle ranks what it has found.
void share(const clover_solver *solver, void *data, size_t bytes);
