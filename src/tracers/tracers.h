// Tracer particles: they move with the gas, do not act on it, and belong to the rank whose cells
// they are in. Every rank makes each call, unless it says otherwise. A failure is left in this
// rank's patch->fault, and does not keep the others waiting.
#pragma once

#include "backend.h"
#include "comm/halo.h"

typedef struct Tracers Tracers;

typedef struct {
  Comm *comm;
  const Backend *backend;
  const Patch *patch;
  const Decomposition *decomposition;
  Halo *halo;
  bool is_staged; // messages pass through pinned host memory
  Lattice lattice;
  double most_bytes; // that this rank's tracers may come to take
} TracerSetup;

// How many of the lattice start in the chunk, and the back end's memory that they take.
int64_t tracers_seeded(const Chunk *chunk, Lattice lattice);
double tracers_bytes(const Chunk *chunk, Lattice lattice);

// Seeds the lattice.
Tracers *tracers_create(TracerSetup setup);
void tracers_destroy(Tracers *tracers);

// These go before and after the gas's step. The second returns whether this rank has sent strays:
// tracers that may have further to go. If any rank has, all must then call tracers_bring_home(),
// which gives them all the same error if it fails.
void tracers_begin_step(Tracers *tracers, int step);
bool tracers_finish_step(Tracers *tracers, double dt);
bool tracers_bring_home(Tracers *tracers);

// The next three take NULL, for a run without tracers.
TracerCensus tracers_census(Tracers *tracers);
// For this rank alone: how many it holds; and a copy of their ids and places, in no lasting order,
// into the host's arrays. tracer_position() gives a place in the deck's units.
int64_t tracers_count(const Tracers *tracers);
void tracers_download(const Tracers *tracers, int64_t *id, double *const place[AXES]);

// For this rank alone. They are in the back end's memory, and good until the next step.
TracerColumns tracers_columns(const Tracers *tracers);

// To restore a run: drops all the tracers, with so many counted as removed; and then adds some from
// the host's arrays. Any rank may add any tracer that is inside the mesh.
void tracers_clear(Tracers *tracers, int64_t removed);
bool tracers_add(Tracers *tracers, const TracerColumns *added);
