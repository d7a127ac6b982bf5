// A file that is written through a stream. It takes its name when it is whole, by replacement.h,
// unless it is a pipe or a device. A function that is given one with no path does nothing.
#pragma once

#include "fields/replacement.h"

#include <stdio.h>
#include <sys/types.h>

typedef struct {
  const char *path; // NULL if this output is not wanted
  FILE *stream;
  char *buffer;
  mode_t permissions; // of the file that it replaces, or 0
  Replacement replacement;
} Output;

// Before a run: finds whether it can be written, and changes no file. A pipe or a device is opened.
bool output_reserve(Output *output, Error *error);
// Removes the plain file that it is to replace.
bool output_withdraw(const Output *output, Error *error);

// Leaves `stream` NULL if it fails.
bool output_begin(Output *output, Error *error);
// Reports any write that has failed so far.
bool output_flush(Output *output, Error *error);
// Ends the writing, and drops a file that is not whole.
bool output_close(Output *output, Error *error);
// Closes it if need be, and gives it its name.
bool output_finish(Output *output, Error *error);
// Drops whatever has not been finished.
void output_abandon(Output *output);

// Fails with the cause in errno.
bool cannot_write(const char *path, Error *error);

// Fills `start` with the first bytes of the plain file at `path`, and then zeros. Returns whether
// there is one.
bool read_start(const char *path, char *start, size_t size);

// Call it once MPI has started. MPICH takes the buffer away, and then each line wakes the launcher.
void start_standard_output(void);

// A reader that has stopped listening, as `head` does, is no failure.
void finish_standard_output(Error *error);
