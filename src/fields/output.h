// The files that a run writes.
#pragma once

#include "base/error.h"

#include <stdio.h>

enum { PATH_BYTES = 4200 };

typedef struct {
  const char *path; // NULL if this output is not wanted
  FILE *stream;
  bool is_continued; // outputs_open() keeps what the file holds, and adds to it
} Output;

// Opens them all, or leaves every file as it was.
bool outputs_open(Output *const *outputs, int count, Error *error);

bool output_create(Output *output, Error *error);
// Closes a file that output_create() made, and removes it if it is not whole.
bool output_finish(Output *output, Error *error);

// Both report any write that has failed so far.
bool output_flush(Output *output, Error *error);
bool output_close(Output *output, Error *error);

// A reader that has stopped listening, as `head` does, is no failure.
void finish_standard_output(Error *error);
