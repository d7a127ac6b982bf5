// One rank's fields and tracers at one moment, in host memory, for the files that hold them.
#pragma once

#include "mesh/chunk.h"
#include "solver/moment.h"
#include "solver/settings.h"

typedef struct {
  const Settings *settings;
  Chunk chunk;
  Moment moment;
  // Tells apart the histories of one deck. It is 0 unless the library's caller has set fields, and
  // then the digest of the first state that was saved afterwards.
  uint64_t lineage;
  double *field[FIELD_COUNT]; // each points to (0, 0), or is NULL

  TracerColumns tracers;          // their ids and places, and the first of the spare columns
  TracerCensus census;            // of all ranks'
  const int64_t *tracers_by_rank; // or NULL, without any
} Snapshot;

INLINE const double *snapshot_row(const Snapshot *snapshot, Field field, int j) {
  return snapshot->field[field] + j * snapshot->chunk.pitch;
}
