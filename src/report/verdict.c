#include "report/verdict.h"

#include "report/known_answers.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define PASS_MARK_PERCENT 0.001

enum { SENSITIVE_PROBLEM = 3 };

static double error_percent(double found, double expected) {
  return found == expected ? 0 : fabs(100 * (found / expected) - 100);
}

static bool may_miss_by_rounding(int test_problem, Rounding rounding) {
  return test_problem == SENSITIVE_PROBLEM && rounding != EXACT_ROUNDING;
}

void doubt_rounding(int test_problem, Rounding rounding, Notes *notes) {
  if (may_miss_by_rounding(test_problem, rounding))
    note(notes, NOTE_WARNING,
         "test_problem %d amplifies rounding, so with %s the test may fail, with exit code 1. Turn "
         "it off with --set test_problem=0",
         test_problem, rounding == FAST_ROUNDING ? "--arithmetic fast" : "a build of EXACT=0");
}

static Verdict by_test_problem(const KnownAnswer *known, double kinetic_energy, Rounding rounding) {
  Verdict verdict = {.is_given = true,
                     .problem = known->number,
                     .error_percent = error_percent(kinetic_energy, known->kinetic_energy)};
  verdict.passed = verdict.error_percent < PASS_MARK_PERCENT;
  if (!verdict.passed && may_miss_by_rounding(known->number, rounding))
    verdict.excuse =
        "This problem amplifies rounding, so only the exact arithmetic is sure to pass "
        "it; CloverLeaf's own default build misses it too";
  snprintf(verdict.miss, sizeof verdict.miss,
           "test problem %d ended with kinetic energy %.15g, not %.15g%s%s", known->number,
           kinetic_energy, known->kinetic_energy, verdict.excuse ? ". " : "",
           verdict.excuse ? verdict.excuse : "");
  return verdict;
}

static void add_to_miss(Verdict *verdict, const char *lead, const char *text) {
  const size_t used = strlen(verdict->miss);
  if (text && text[0])
    snprintf(verdict->miss + used, sizeof verdict->miss - used, "; %s%s", lead, text);
}

// Tells what, other than a faulty machine, may account for a miss.
static void explain_miss(Verdict *verdict, const Expectation *e) {
  add_to_miss(verdict, "", e->outdated);
  add_to_miss(verdict, "the expected report's settings differ in ", e->differences);
}

static Verdict by_expectation(const Expectation *e, double kinetic_energy, uint64_t digest,
                              Rounding rounding) {
  Verdict verdict = {
      .is_given = true,
      .error_percent = digest == e->digest ? 0 : error_percent(kinetic_energy, e->kinetic_energy)};
  if (owes_digest(e, rounding)) {
    verdict.passed = digest == e->digest;
    snprintf(verdict.miss, sizeof verdict.miss,
             "the run ended with digest %016" PRIx64 ", not %016" PRIx64, digest, e->digest);
  } else {
    verdict.passed = verdict.error_percent < PASS_MARK_PERCENT;
    snprintf(verdict.miss, sizeof verdict.miss,
             "the run ended with kinetic energy %.15g, not %.15g", kinetic_energy,
             e->kinetic_energy);
  }
  if (isnan(e->kinetic_energy) && rounding == FAST_ROUNDING)
    add_to_miss(&verdict, "", "its arithmetic is fast, which has digests of its own");
  explain_miss(&verdict, e);
  return verdict;
}

Verdict judge(int test_problem, const Expectation *expected, double kinetic_energy, uint64_t digest,
              Rounding rounding) {
  const KnownAnswer *known = known_answer(test_problem);
  const Verdict published = known ? by_test_problem(known, kinetic_energy, rounding) : (Verdict){0};
  if (!expected) return published;
  Verdict own = by_expectation(expected, kinetic_energy, digest, rounding);
  own.problem = published.problem;
  return known && own.passed ? published : own;
}

void judge_tracers(Verdict *verdict, const Expectation *e, TracerCensus found, Rounding rounding) {
  if (!e || !e->has_tracers || !verdict->passed || !owes_digest(e, rounding)) return;
  if (found.digest == e->tracer_digest) return;
  verdict->passed = false;
  verdict->error_percent = NAN;
  snprintf(verdict->miss, sizeof verdict->miss,
           "the state is as expected, but the %" PRId64 " tracers ended with digest %016" PRIx64
           ", not %016" PRIx64,
           found.count, found.digest, e->tracer_digest);
  explain_miss(verdict, e);
}
