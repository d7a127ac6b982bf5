// What --expect asks of a run: a digest, or the results in an earlier JSON report.
#pragma once

#include "base/notes.h"
#include "solver/settings.h"

typedef struct {
  uint64_t digest;
  double kinetic_energy; // NaN if only a digest was given
  bool is_exact;         // false for the report of a build that is not
  bool is_of_copy;       // the digest is what each copy of a periodic problem must have
  bool has_tracers;      // that this run's can be compared with
  uint64_t tracer_digest;
  char differences[400]; // between the report's settings and this run's, in words; or empty
} Expectation;

// Warns if the report is of other settings.
bool read_expectation(const char *digest_or_path, const Settings *settings,
                      Expectation *expectation, Notes *notes, Error *error);
