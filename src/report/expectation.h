// What --expect asks of a run: a digest, or the results in an earlier JSON report.
#pragma once

#include "base/notes.h"
#include "solver/settings.h"

// Runs owe each other the same bits if they have the same one, but for the last: that of EXACT=0.
typedef enum { EXACT_ROUNDING, FAST_ROUNDING, COMPILERS_ROUNDING } Rounding;

typedef struct {
  uint64_t digest;
  double kinetic_energy; // NaN if only a digest was given
  Rounding rounding;     // of the report
  bool is_of_copy;       // the digest is what each copy of a periodic problem must have
  bool has_tracers;      // that this run's can be compared with
  uint64_t tracer_digest;
  char differences[400]; // between the report's settings and this run's, in words; or empty
  const char *outdated;  // how the answer is, or may be, of a scheme that has changed; or NULL
} Expectation;

// Warns if the report is of other settings, or of a scheme that has been corrected since.
bool read_expectation(const char *digest_or_path, const Settings *settings,
                      Expectation *expectation, Notes *notes, Error *error);

// Whether a run that rounds so must have the expected digest. If not, kinetic energy decides.
bool owes_digest(const Expectation *expectation, Rounding rounding);
