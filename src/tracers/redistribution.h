// Hands the tracers that have left a rank's cells to its neighbours: locate, pack, exchange,
// unpack.
#pragma once

#include "comm/comm.h"
#include "mesh/decomposition.h"
#include "tracers/store.h"

typedef struct {
  Comm *comm;
  int neighbour[PARTS_AROUND]; // by fate; NO_RANK where there is none
  bool has_neighbours;
  bool is_staged; // messages pass through pinned host memory
  Buffer leavers, packed[INCOMING + 1], staged[INCOMING + 1];
  int64_t settled; // so many tracers at the start of the columns are known to belong here
  int64_t removed; // that have flowed out from this rank
} Redistribution;

Redistribution redistribution_of(Comm *comm, const Decomposition *decomposition, bool is_staged);
// Frees its buffers. They come back when they are needed.
void redistribution_release(Redistribution *redistribution, const TracerStore *store);

// Takes every tracer after the settled ones one rank nearer to where it belongs. All ranks call it,
// even one that has failed. Returns whether any that this rank sent may need another hop.
bool redistribute(Redistribution *redistribution, TracerStore *store, double dt);
