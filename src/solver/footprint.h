// The memory that a solver will need, worked out before any of it is allocated.
#pragma once

#include "solver/solver.h"

// In bytes, for one rank.
typedef struct {
  double fields, tracers; // parts of one of the next two
  double host, device;    // all that is needed in each
} Footprint;

// For an open solver. Its owner may add what it needs itself.
Footprint solver_footprint(const Solver *solver);

// What this rank's tracers could take, if all its node's crowded onto it. A device refuses what it
// lacks, but a host's kernel would promise the memory and then kill the run. Every rank calls it.
double room_for_tracers(const Solver *solver);

// The cells of other ranks that a fused step reads, as a fraction of this rank's own.
double halo_share(const Solver *solver);

// Refuses what would not fit in this process, on its node, or on its GPU. Every rank calls it.
bool check_footprint(const Solver *solver, Footprint own);
