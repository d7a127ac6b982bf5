#include "openmp/passes.h"

#include "fused/dt_sieve.h"
#include "openmp/kernels.h"

ROW_LOOP calc_dt_row(const StepConstants *restrict step, const Row *restrict row) {
  DtSearch search = *(DtSearch *)row->result;
  ALONG_ROW(row, at, calc_dt_site(step, at, &search));
  *(DtSearch *)row->result = search;
}

ROW_LOOP calc_dt_from_state_row(const StepConstants *restrict step, const Row *restrict row) {
  DtSearch search = *(DtSearch *)row->result;
  ALONG_ROW(row, at, calc_dt_from_state_site(step, at, &search));
  *(DtSearch *)row->result = search;
}

KERNEL_INLINE void calc_dt_and_reset_site(const StepConstants *step, const Site *at,
                                          DtSieve *sieve) {
  if (USUALLY(cannot_set_limit(step, at, sieve))) {
    ASSERT_BOUND(state_cannot_win(step, at, &sieve->search));
  } else {
    const Site again = read_afresh(at);
    calc_dt_from_state_site(step, &again, &sieve->search);
    refine_sieve(step, &again, sieve);
  }
  put(at, DENSITY, get(at, DENSITY, 0, 0));
  put(at, ENERGY, get(at, ENERGY, 0, 0));
  put(at, XVEL, get(at, XVEL, 0, 0));
  put(at, YVEL, get(at, YVEL, 0, 0));
}

ROW_LOOP calc_dt_with_reset_row(const StepConstants *restrict step, const Row *restrict row) {
  DtSieve sieve = *(DtSieve *)row->result;
  ALONG_ROW(row, at, calc_dt_and_reset_site(step, at, &sieve));
  *(DtSieve *)row->result = sieve;
}

static void merge_limits(Partial *total, const Partial *own) {
  total->search.limit = tighter(own->search.limit, total->search.limit);
}

static DtLimit tightest_limit(const Patch *patch, RowFunction *search_row) {
  Partial total = {.search = new_search()};
  run_reduction(patch, REGION_CALC_DT, search_row, &total, merge_limits);
  return total.search.limit;
}

DtLimit tuned_calc_dt(const Patch *patch) {
  return tightest_limit(patch, calc_dt_row);
}
DtLimit tuned_calc_dt_from_state(const Patch *patch) {
  return tightest_limit(patch, calc_dt_from_state_row);
}

Stage calc_dt_and_reset_stage(void) {
  const Reach neighbours = reach(-1, 1, -1, 1), corners = reach(0, 1, 0, 1);
  return (Stage){
      .loop = LOOP_CALC_DT_AND_RESET,
      .row = calc_dt_with_reset_row,
      .reads = {{DENSITY, neighbours}, {ENERGY, neighbours}, {XVEL, corners}, {YVEL, corners}},
      .writes = {DENSITY, ENERGY, XVEL, YVEL},
  };
}
