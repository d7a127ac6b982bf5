// How a run shows others that a file is in use. The system drops a lock however its process ends.
#pragma once

#include "base/error.h"
#include "fields/paths.h"

// Opens `path` for writing, with open()'s further `flags`, and locks it until it is closed. Returns
// the descriptor, or −1 with the cause in errno, which is EWOULDBLOCK if another process has the
// file. On a file system without locks it only opens.
int open_locked(const char *path, int flags);

// The sole right to write a name. The file of that name comes and goes, so the lock is on
// .NAME.lock beside it. Zeroed, it claims nothing.
typedef struct {
  char path[PATH_BYTES];
  int lock;
} Claim;

// A failure's message tells of `what`.
bool claim_take(Claim *claim, const char *path, const char *what, Error *error);
void claim_release(Claim *claim);
