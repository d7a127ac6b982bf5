// A rank's tracers in the back end's memory. The columns grow and shrink with their number.
//
// A failure is left in patch->fault. After one, passes do nothing and tallies are zero.
#pragma once

#include "backend.h"

typedef struct {
  const Backend *backend;
  const Patch *patch;
  double most_bytes; // that the columns may take
  int64_t count, room;
  Buffer column[TRACER_COLUMNS];
  Buffer tallies;
} TracerStore;

// What the columns take for so many tracers, with their room to grow.
double store_bytes(int64_t count);

TracerColumns store_columns(const TracerStore *store);

// Makes the room suit `count` tracers. It keeps the ids and places, but not the velocities.
bool store_fit(TracerStore *store, int64_t count);
void store_release(TracerStore *store);

// Makes a buffer hold at least `bytes`. What it held is lost.
bool store_reserve(const TracerStore *store, Buffer *buffer, Space space, size_t bytes);
void store_free(const TracerStore *store, Buffer *buffer);

// Fills in the pass's tracers and tallies, and runs it.
void store_run(const TracerStore *store, TracerPass pass);
// The same, from tallies of zero. Returns them.
TracerTallies store_tally(TracerStore *store, TracerPass pass);

// Between steps: puts the tracers in the order of their cells' bins.
void store_sort(TracerStore *store);
