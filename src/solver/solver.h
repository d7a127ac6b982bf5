// One rank's share of a problem: its device, its fields, and how far the run has got. The program
// and the library are both built on it. It prints nothing and opens no file.
//
// Every rank makes each call, and after a failure all have the same error. The order is
// solver_open(), solver_fill(), the steps of timestep.h, and solver_close().
#pragma once

#include "backend.h"
#include "base/notes.h"
#include "comm/halo.h"
#include "solver/moment.h"
#include "solver/settings.h"
#include "solver/step_facts.h"
#include "tracers/tracers.h"

typedef enum { CHOICE_AUTO, CHOICE_ON, CHOICE_OFF } Choice;

// How the problem is to be solved. NULL and zero leave the choice to the solver.
typedef struct {
  const char *backend, *schedule, *arithmetic, *device;
  Choice staging, overlap;
  int block[AXES];
  bool is_plan;            // nothing will be run, so a GPU need not be here
  bool has_claimed_device; // before MPI started, by solver_claim_device() with this rank:
  int claimed_node_rank;
} SolverOptions;

typedef struct Schedule Schedule;
typedef struct Scheme Scheme;

typedef struct {
  // The owner sets these five before solver_open(), and keeps what they point to.
  const Settings *settings;
  Decomposition decomposition;
  int part; // of the decomposition: this rank's, or in a plan any
  Comm *comm;
  Error *error;

  const Scheme *scheme;
  const Backend *backend;
  const Kernels *kernels;
  const Schedule *schedule;
  StepFacts facts;
  DeviceInfo device;
  bool is_staged;
  Choice overlap;
  bool were_messages_slow; // in the last fused step
  Patch patch;
  Halo *halo;
  Tracers *tracers; // NULL without any
  Buffer storage[FIELD_COUNT], ring;
  DtLimit standing_limit; // which no step changes, over this rank's cells
  ptrdiff_t *row_offsets;

  Moment now;
  bool is_started;    // `limit` is known. Whoever changes the state between steps clears this.
  DtLimit limit;      // of the state, over all ranks and in global indices
  int agreed_request; // to stop, in the last step
  bool has_warned_of_energy;
} Solver;

// The cells that a step of the problem reads around a cell.
int step_reach(const Settings *settings);

// Some MPIs tie themselves to the process's GPU as they start, so this comes before MPI does.
void solver_claim_device(SolverOptions *options, int node_rank);

// Opens the device. The solver is to be closed even if this fails, and must not move.
bool solver_open(Solver *solver, const SolverOptions *options, Notes *notes);

// Allocates the fields and halo buffers, and sets the deck's initial state and tracers.
bool solver_fill(Solver *solver);
void solver_close(Solver *solver);

// Between steps: makes PRESSURE and VISCOSITY those of the state, until solver_drop_derived(). They
// may take memory of their own meanwhile.
bool solver_derive(Solver *solver);
void solver_drop_derived(Solver *solver);
double solver_derived_bytes(const Solver *solver);
