// Where a path leads.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { PATH_BYTES = 4200, STEM_BYTES = 201 };

// Unlike realpath(), it also follows a link to a file that is yet to be made.
bool follow_links(const char *path, char target[PATH_BYTES]);
// Whether `path` leads to a pipe, a device or an open descriptor, which cannot be replaced.
bool is_stream(const char *path);
bool is_open_as(const char *path, int descriptor);

// The folder that holds `path`, and where the file's own name starts.
const char *folder_of(const char *path, char folder[PATH_BYTES]);
size_t folder_length(const char *path);
// The file's own name, as the NAME of its lock and its partial files: short, and with no colon.
const char *stem_of(const char *path, char stem[STEM_BYTES]);
