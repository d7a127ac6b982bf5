// The program's standard output. The library links src/fields, and must not so much as name it.
#pragma once

#include "base/error.h"

// Call it once MPI has started. MPICH takes the buffer away, and then each line wakes the launcher.
void start_standard_output(void);

// A reader that has stopped listening, as `head` does, is no failure.
void finish_standard_output(Error *error);
