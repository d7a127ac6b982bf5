#include "openmp/sharing.h"

#include "kernels/field_summary.h"
#include "openmp/kernels.h"

ROW_LOOP field_summary_row(const StepConstants *restrict step, const Row *restrict row) {
  (void)step;
  Sums *sums = row->result;
  Tallies tallies = empty_tallies();
  ALONG_ROW(row, at, field_summary_site(at, &tallies, sums));
  settle_tallies(&tallies, sums);
  for (int k = 0; k < SUM_COUNT; k++) exact_sum_carry(&sums->of[k]);
}

static void merge_sums(Partial *total, const Partial *own) {
  for (int k = 0; k < SUM_COUNT; k++) exact_sum_merge(&total->sums.of[k], &own->sums.of[k]);
}

void tuned_field_summary(const Patch *patch, Sums *sums) {
  Partial total = {.sums = {{{{0}}}}};
  run_reduction(patch, REGION_FIELD_SUMMARY, field_summary_row, &total, merge_sums);
  *sums = total.sums;
}
