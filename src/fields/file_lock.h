// How a run shows others that a file is in use. The system drops a lock however its process ends.
#pragma once

#include <stdbool.h>

// Opens `path` for writing, with open()'s further `flags`, and locks it until it is closed. Returns
// the descriptor, or −1 with the cause in errno, which is EWOULDBLOCK if another process has the
// file. On a file system without locks it only opens.
int open_locked(const char *path, int flags);

// Returns a descriptor that keeps others from locking the file, if it is a plain one that is known
// to be in no process's use. Otherwise −1, and errno is ENOENT if there is no such file.
int open_unused(const char *path);
