// An exact sum is a chain of dependent additions, so each row is summed by one thread,
// unvectorised. This file keeps the exact rounding flags in every build.
#include "kernels/field_summary.h"

#include "kernels/loop_nest.h"

enum { ALL_WORDS = SUM_COUNT * SUM_WORDS };

void OWN_NAME(field_summary)(const Patch *patch, Sums *sums) {
  const StepConstants step = step_constants(patch, 0);
  const Fields fields = fields_of(patch);
  const Box cells = patch->chunk.cells;

  int64_t words[ALL_WORDS] = {0};
  OMP_WHOLE_ROWS(parallel for firstprivate(step, fields, cells))
  for (int j = cells.lo[Y]; j < cells.hi[Y]; j++) {
    Sums row = {0};
    Tallies tallies = empty_tallies();
    for (int i = cells.lo[X]; i < cells.hi[X]; i++)
      field_summary_site(&step, SITE(fields, i, j), &tallies, &row);
    settle_tallies(&tallies, &row);
    for (int k = 0; k < SUM_COUNT; k++) exact_sum_carry(&row.of[k]);

    for (int k = 0; k < ALL_WORDS; k++) {
      const int64_t word = row.of[k / SUM_WORDS].word[k % SUM_WORDS];
      if (word == 0) continue;
#pragma omp atomic
      words[k] += word;
    }
  }
  memcpy(sums, words, sizeof *sums);
}
