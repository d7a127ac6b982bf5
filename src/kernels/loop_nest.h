// The OpenMP directives of a loop nest, over rows and then columns.
//
//   Written                 On the host        On a device
//   OMP_ROWS(parallel for)  omp parallel for   omp target teams distribute parallel for collapse(2)
//   OMP_COLUMNS(simd)       omp simd           nothing
//   REDUCE(+, sum)          reduction(+: sum)  reduction(+: sum) map(tofrom: sum)
//
// The device is that of the `patch` in scope. There the fields' pointers are its own, and the few
// constants go with each launch as `firstprivate`, so no field is mapped.
#pragma once

#include "kernels/kernels.h"
#include "kernels/passes.h"

#define PRAGMA(...) _Pragma(#__VA_ARGS__)

#ifdef CLOVER_ON_DEVICE
#define OMP_ROWS(...)                                                                              \
  PRAGMA(omp target teams distribute __VA_ARGS__ collapse(2) device(patch->target_device))
#define OMP_COLUMNS(...)
#define OMP_WHOLE_ROWS(...)                                                                        \
  PRAGMA(omp target teams distribute __VA_ARGS__ device(patch->target_device))
#define OMP_ITEMS(...) OMP_WHOLE_ROWS(parallel for __VA_ARGS__)
// Before OpenMP 5, as in GCC 11, a result stays on the device unless it is mapped.
// NOLINTNEXTLINE(bugprone-macro-parentheses): a clause takes no expression
#define REDUCE(operator, result) reduction(operator: result) map(tofrom : result)
#else
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define REDUCE(operator, result) reduction(operator: result)
#define OMP_ROWS(...) PRAGMA(omp __VA_ARGS__)
#define OMP_COLUMNS(...) PRAGMA(omp __VA_ARGS__)
// For a nest that gives each row to one thread, on a device too.
#define OMP_WHOLE_ROWS(...) PRAGMA(omp __VA_ARGS__)
// For a single loop, over both threads and lanes.
#define OMP_ITEMS(...) PRAGMA(omp parallel for simd __VA_ARGS__)
#endif
