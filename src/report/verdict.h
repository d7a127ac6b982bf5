// Judges a finished run, against its test problem and against what --expect asks.
#pragma once

#include "report/expectation.h"

typedef struct {
  bool is_given, passed;
  int problem;          // or NO_TEST
  double error_percent; // in the kinetic energy; NaN if only a digest was compared, and it differed
  char miss[MESSAGE_BYTES];
} Verdict;

// `expected` may be NULL. A run that is not exact is judged by its kinetic energy alone.
Verdict judge(int test_problem, const Expectation *expected, double kinetic_energy, uint64_t digest,
              bool is_exact);

// Fails a run that has passed so far, if it is exact and its tracers are not the expected ones.
void judge_tracers(Verdict *verdict, const Expectation *expected, TracerCensus found,
                   bool is_exact);
