// Replaces a file so that its name always holds a whole one: the new file is written beside it
// under a name of its own, and then renamed. Each function leaves the cause of a failure in errno.
#pragma once

#include "fields/output.h"

typedef struct {
  char target[PATH_BYTES];  // with symbolic links followed
  char partial[PATH_BYTES]; // no other run has this name, and its last part has no colon
} Replacement;

// Creates the partial file, empty.
bool replacement_begin(Replacement *replacement, const char *path);
bool replacement_commit(const Replacement *replacement);
void replacement_abandon(const Replacement *replacement);

// Whether a run could write a plain file at `path`. It changes nothing.
bool check_replaceable(const char *path, Error *error);

// Unlike realpath(), it also follows a link to a file that is yet to be made.
bool follow_links(const char *path, char target[PATH_BYTES]);

// The folder that holds `path`, and where the file's own name starts.
const char *folder_of(const char *path, char folder[PATH_BYTES]);
size_t folder_length(const char *path);
