// How every file but the log comes to be: it is written as NAME.XXXXXXXX.partial, and renamed once
// it is whole. Its writer holds a lock meanwhile, so a later run can tell what a kill has left.
// Each function leaves the cause of a failure in errno.
#pragma once

#include "base/error.h"
#include "fields/paths.h"

typedef struct {
  char target[PATH_BYTES];  // with symbolic links followed
  char partial[PATH_BYTES]; // or empty. No other run has this name, and its last part has no colon
  int lock;                 // a descriptor: of the partial file, unless that is lent
  bool is_lent;
} Replacement;

// Creates the partial file, empty. One that is lent is for HDF5 and MPI-IO, whose own locks would
// wait for ours, so ours is then on NAME.XXXXXXXX.partial.lock.
bool replacement_begin(Replacement *replacement, const char *path, bool is_lent);
bool replacement_commit(Replacement *replacement);
// The new file is on the disk before it takes the old one's place, so a power cut leaves one.
bool replacement_commit_durably(Replacement *replacement);
// It does nothing after a commit, or to a zeroed one.
void replacement_abandon(Replacement *replacement);

// Whether a run could write a plain file at `path`. It changes nothing.
bool check_replaceable(const char *path, Error *error);

// Removes the partial files of `path` that no process is writing.
void remove_abandoned(const char *path);
// The length of NAME, if this is the name of a partial file or of its lock. Otherwise 0.
size_t partial_stem_length(const char *name);
