// A tuned kernel is one or more loops along rows. They run over whole fields, or in the fused step.
#pragma once

#include "kernels/pass.h"

typedef struct {
  const Views *views;
  Box box;      // one row or several
  void *result; // what a reduction adds to, or where a march along y keeps what it carries
  bool resumes; // the same loop has been through the row below
} Row;

typedef void RowFunction(const StepConstants *restrict step, const Row *restrict row);

// A row loop is named after its kernel, and stays a function of its own, so that profilers and
// `make vector-report` can tell it apart.
#define ROW_LOOP static __attribute__((noinline)) void

// Makes `call` for each vector of each row, with `at` pointing to its Site. The last, partial
// vector has its own copy, which keeps masks out of the loop.
#define ALONG_ROW(row, at, call)                                                                   \
  for (int j_ = (row)->box.lo[Y]; j_ < (row)->box.hi[Y]; j_++) {                                   \
    Site site_ = {.views = (row)->views, .i = (row)->box.lo[X], .j = j_, .lanes = LANES};          \
    const Site *const(at) = &site_;                                                                \
    const ptrdiff_t end_ = (row)->box.hi[X];                                                       \
    for (; site_.i + LANES <= end_; site_.i += LANES) (call);                                      \
    site_.lanes = (int)(end_ - site_.i);                                                           \
    if (site_.lanes > 0) (call);                                                                   \
  }

// Compiles a statement, which sees `step`, `row` and `variant`, into a row loop for each of the
// VARIANTS, and makes NAME_for(variant) return the one that is wanted.
#define DEFINE_ROW_LOOPS(name, VARIANTS, ...)                                                      \
  VARIANTS(DEFINE_ROW_LOOP, name, __VA_ARGS__)                                                     \
  static RowFunction *name##_for(Variant variant) {                                                \
    VARIANTS(RETURN_ROW_LOOP, name)                                                                \
    return NULL;                                                                                   \
  }

#define DEFINE_PASS_ROWS(name, ...)                                                                \
  DEFINE_ROW_LOOPS(name##_row, name##_variants, ALONG_ROW(row, at, name##_site(step, at, variant)))

#define DEFINE_ROW_LOOP(suffix, choices, values, name, ...)                                        \
  ROW_LOOP name##suffix(const StepConstants *restrict step, const Row *restrict row) {             \
    const Variant variant = values;                                                                \
    __VA_ARGS__;                                                                                   \
  }

#define RETURN_ROW_LOOP(suffix, choices, values, name)                                             \
  if ((variant & (choices)) == (values)) return name##suffix;
