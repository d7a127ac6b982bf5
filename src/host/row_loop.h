// A tuned kernel is one or more loops along rows. They run over whole fields, or in the fused step.
#pragma once

#include "kernels/step.h"

typedef struct {
  const Views *views;
  Box box;      // one row or several
  void *result; // what a reduction adds to, or where a march along y keeps what it carries
  bool resumes; // the same loop has been through the row below
} Row;

typedef void RowFunction(const StepConstants *restrict step, const Row *restrict row);

// A row loop is named after its kernel, and stays a function of its own, so that profilers and
// `make vector-report` can tell it apart.
#define SHARED_ROW_LOOP __attribute__((noinline)) void
#define ROW_LOOP static SHARED_ROW_LOOP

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

// Compiles a statement, which sees `step`, `row` and `sweep`, into a row loop for each of the four
// sweeps, and makes `name(sweep)` return the one that is wanted.
#define DEFINE_SWEEP_LOOPS(linkage, name, ...)                                                     \
  DEFINE_SWEEP_LOOP(name##_x_first, X, true, __VA_ARGS__)                                          \
  DEFINE_SWEEP_LOOP(name##_y_first, Y, true, __VA_ARGS__)                                          \
  DEFINE_SWEEP_LOOP(name##_x_second, X, false, __VA_ARGS__)                                        \
  DEFINE_SWEEP_LOOP(name##_y_second, Y, false, __VA_ARGS__)                                        \
  linkage RowFunction *name(Sweep sweep) {                                                         \
    if (sweep.is_first) return sweep.axis == X ? name##_x_first : name##_y_first;                  \
    return sweep.axis == X ? name##_x_second : name##_y_second;                                    \
  }

#define DEFINE_SWEEP_LOOP(name, axis, is_first, ...)                                               \
  ROW_LOOP name(const StepConstants *restrict step, const Row *restrict row) {                     \
    const Sweep sweep = sweep_of(axis, is_first);                                                  \
    __VA_ARGS__;                                                                                   \
  }

#define DEFINE_SWEEP_ROWS(name, site_function)                                                     \
  DEFINE_SWEEP_LOOPS(static, name, ALONG_ROW(row, at, site_function(step, at, sweep)))
