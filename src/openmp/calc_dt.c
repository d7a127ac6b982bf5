#include "openmp/passes.h"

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
