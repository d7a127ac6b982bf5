// The tuned kernels over whole fields: a row loop for each pass, and the search for dt.
#include "fused/pipeline.h"
#include "kernels/listed_kernels.h"
#include "openmp/sharing.h"

PASSES(DEFINE_PASS_ROWS)

static void run_passes(const Patch *patch, Passes passes, Variant variant, double dt) {
#define AS_CHOOSER(name, ...) name##_row_for,
  static RowFunction *(*const row_for[])(Variant) = {PASSES(AS_CHOOSER)};
  assert(passes.last < PASS_COUNT);
  Share shares[PASS_COUNT + 1], *next = shares;
  FieldSet read = 0, written = 0;
  for (int pass = passes.first; pass <= passes.last; pass++) {
    const Pass declared = declaration(pass, variant);
    if (!declared.writes) continue;
    const bool must_wait = (fields_read(declared) & written) || (declared.writes & read);
    *next++ = (Share){row_for[pass](variant), pass_box(patch, pass, variant), must_wait};
    read |= fields_read(declared), written |= declared.writes;
  }
  next->row = NULL;
  if (next > shares) share_out(patch, kernel_of(passes.first), dt, shares);
}

#define DEFINE_SEARCH(name)                                                                        \
  ROW_LOOP name##_row(const StepConstants *restrict step, const Row *restrict row) {               \
    DtSearch search = *(DtSearch *)row->result;                                                    \
    ALONG_ROW(row, at, name##_site(step, at, &search));                                            \
    *(DtSearch *)row->result = search;                                                             \
  }                                                                                                \
  static DtLimit tuned_##name(const Patch *patch) {                                                \
    return tightest_limit(patch, name##_row);                                                      \
  }

static void merge_limits(Partial *total, const Partial *own) {
  total->search.limit = tighter(own->search.limit, total->search.limit);
}

static DtLimit tightest_limit(const Patch *patch, RowFunction *search_row) {
  Partial total = {.search = new_search()};
  run_reduction(patch, REGION_CALC_DT, search_row, &total, merge_limits);
  return total.search.limit;
}

DEFINE_SEARCH(calc_dt)
DEFINE_SEARCH(calc_dt_from_state)

static FieldSet no_scratch(UNUSED const Patch *patch) {
  return 0;
}

const Kernels OWN_NAME(tuned_kernels) = {LISTED_KERNELS(tuned_calc_dt), tuned_calc_dt_from_state,
                                         no_scratch, pipeline_step};
