// How every output comes to be. A run claims its name, writes it as NAME.XXXXXXXX.partial, and
// renames it once it is whole. A pipe, a device or an open descriptor is written in place. A
// function that is given an output with no path does nothing.
#pragma once

#include "fields/file_lock.h"

#include <stdio.h>
#include <sys/stat.h>

typedef struct {
  const char *path; // NULL if this output is not wanted
  bool is_durable;  // a plain file, on the disk before it takes the name, so a power cut leaves one
  bool is_in_series; // a frame or an index: a symbolic link there is replaced, not written through
  FILE *stream;
  char *buffer;
  Claim claim;
  struct stat replaced; // of the last file that had the name, or zeros
  char acl[1024];       // that file's access control list
  ssize_t acl_bytes;
  char target[PATH_BYTES];  // the name that it will take
  char partial[PATH_BYTES]; // or empty. No other run has this name, and its last part has no colon
} Output;

// Before a run: claims the name, finds whether it can be written, and clears up after a kill. It
// changes no whole file. A pipe or a device is opened. A frame is under its series' claim instead.
bool output_reserve(Output *output, Error *error);
// Abandons it, and gives up the name.
void output_release(Output *output);
// Removes the plain file that it is to replace.
bool output_withdraw(Output *output, Error *error);

// Leaves `stream` NULL if it fails. A library may write to `partial` in place of the stream.
bool output_begin(Output *output, Error *error);
// Reports any write that has failed so far.
bool output_flush(Output *output, Error *error);
// Ends the writing, and drops a file that is not whole.
bool output_close(Output *output, Error *error);
// Closes it if need be, and gives it its name.
bool output_finish(Output *output, Error *error);
// Drops whatever has not been finished.
void output_abandon(Output *output);

// Whether the name is free, or has a file that this user may both write and remove. It fills
// `status` if there is one, and leaves the cause of a refusal in errno.
bool can_replace(const char *path, struct stat *status);

// Removes the partial files of `path`. Under a claim, they can only be a killed run's.
void remove_partials(const char *path);
// The length of NAME, if this is the name of a partial file. Otherwise 0.
size_t partial_stem_length(const char *name);

// Fails with the cause in errno.
bool cannot_write(const char *path, Error *error);
bool not_a_plain_file(const char *path, Error *error);

// Fills `start` with the first bytes of the plain file at `path`, and then zeros. Returns whether
// there is one. A symbolic link is the user's, whatever it leads to, and does not count.
bool read_start(const char *path, char *start, size_t size);
