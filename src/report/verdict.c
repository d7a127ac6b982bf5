#include "report/verdict.h"

#include "report/known_answers.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#define PASS_MARK_PERCENT 0.001

enum { SENSITIVE_PROBLEM = 3 };

static double error_percent(double found, double expected) {
  return found == expected ? 0 : fabs(100 * (found / expected) - 100);
}

static Verdict by_test_problem(const KnownAnswer *known, double kinetic_energy, Rounding rounding) {
  Verdict verdict = {.is_given = true,
                     .problem = known->number,
                     .error_percent = error_percent(kinetic_energy, known->kinetic_energy)};
  verdict.passed = verdict.error_percent < PASS_MARK_PERCENT;
  if (!verdict.passed && known->number == SENSITIVE_PROBLEM && rounding != EXACT_ROUNDING)
    verdict.excuse =
        "This problem amplifies rounding, so only the exact arithmetic is sure to pass "
        "it; CloverLeaf's own default build misses it too";
  snprintf(verdict.miss, sizeof verdict.miss,
           "test problem %d ended with kinetic energy %.15g, not %.15g%s%s", known->number,
           kinetic_energy, known->kinetic_energy, verdict.excuse ? ". " : "",
           verdict.excuse ? verdict.excuse : "");
  return verdict;
}

static Verdict by_expectation(const Expectation *e, double kinetic_energy, uint64_t digest,
                              Rounding rounding) {
  Verdict verdict = {
      .is_given = true,
      .error_percent = digest == e->digest ? 0 : error_percent(kinetic_energy, e->kinetic_energy)};
  const char *why = e->differences[0] ? "; the expected report's settings differ in " : "";
  if (isnan(e->kinetic_energy) && rounding == FAST_ROUNDING)
    why = "; its arithmetic is fast, which has digests of its own";
  if (owes_digest(e, rounding)) {
    verdict.passed = digest == e->digest;
    snprintf(verdict.miss, sizeof verdict.miss,
             "the run ended with digest %016" PRIx64 ", not %016" PRIx64 "%s%s", digest, e->digest,
             why, e->differences);
  } else {
    verdict.passed = verdict.error_percent < PASS_MARK_PERCENT;
    snprintf(verdict.miss, sizeof verdict.miss,
             "the run ended with kinetic energy %.15g, not %.15g%s%s", kinetic_energy,
             e->kinetic_energy, why, e->differences);
  }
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
           ", not %016" PRIx64 "%s%s",
           found.count, found.digest, e->tracer_digest,
           e->differences[0] ? "; the expected report's settings differ in " : "", e->differences);
}
