// A run's state in one HDF5 file. docs/outputs.md gives the format, which every later release must
// still read. checkpoint_hdf5.c does this, or checkpoint_absent.c in a build without HDF5.
#pragma once

#include "comm/comm.h"
#include "fields/output.h"
#include "fields/snapshot.h"

// NULL in a build without it.
const char *checkpoint_library(void);

// Comes before comm_start().
void checkpoint_start_library(void);

// For the library, whose host may use HDF5 too. HDF5 prints nothing during the work.
void checkpoint_as_guest(void (*work)(void *context), void *context);

// On one rank. Returns false if the file does not tell; checkpoint_read() will then say why.
bool checkpoint_read_scheme(const char *path, SchemeName *scheme);

// On one rank, after checkpoint_read(): the deck that the file holds, for memory_delete(), or NULL.
char *checkpoint_read_deck(const char *path, Error *error);

// On one rank, after checkpoint_read(): fills the columns with the file's tracers from `first` on.
bool checkpoint_read_tracers(const char *path, const TracerColumns *tracers, int64_t first,
                             Error *error);

// Every rank makes these calls, and all get the same error.

// The output is a durable one, which rank 0 has reserved.
bool checkpoint_write(Output *file, const Snapshot *snapshot, uint64_t digest, Comm *comm,
                      Error *error);

// Takes a tiny state through that same writer, and leaves every file as it was.
bool checkpoint_try(Output *file, const Settings *settings, Comm *comm, Error *error);

// Fills in the snapshot's moment, lineage, state and census. The caller is to check the digests.
bool checkpoint_read(const char *path, Snapshot *snapshot, uint64_t *digest, Comm *comm,
                     Error *error);
