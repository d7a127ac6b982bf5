// Judges a finished run, against its test problem and against what --expect asks.
#pragma once

#include "report/expectation.h"

typedef struct {
  bool is_given, passed;
  int problem;          // or NO_TEST
  double error_percent; // in the kinetic energy; NaN if only a digest was compared, and it differed
  char miss[MESSAGE_BYTES];
  const char *excuse; // why a sound machine misses too, or NULL
} Verdict;

// `expected` may be NULL.
Verdict judge(int test_problem, const Expectation *expected, double kinetic_energy, uint64_t digest,
              Rounding rounding);

// Fails a run that has passed so far, if it owes the expected tracers and has others.
void judge_tracers(Verdict *verdict, const Expectation *expected, TracerCensus found,
                   Rounding rounding);

// Warns, before the run, if its rounding alone may make it miss the test problem.
void doubt_rounding(int test_problem, Rounding rounding, Notes *notes);
