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
#include "kernels/step.h"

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

// FOR_SWEEP repeats a nest for each of the four sweeps. Within each copy THIS_SWEEP is a constant,
// so the stencil's offsets are too, and the loop has no branch. A device needs no such help, and
// older Clang cannot name several target regions on one line.
#ifdef CLOVER_ON_DEVICE
#define FOR_SWEEP(sweep, ...)                                                                      \
  {                                                                                                \
    const int THIS_AXIS = (sweep).axis, THIS_IS_FIRST = (sweep).is_first;                          \
    __VA_ARGS__                                                                                    \
  }
#else
#define FOR_SWEEP(sweep, ...)                                                                      \
  IF_SWEEP(sweep, X, true, __VA_ARGS__)                                                            \
  IF_SWEEP(sweep, Y, true, __VA_ARGS__)                                                            \
  IF_SWEEP(sweep, X, false, __VA_ARGS__)                                                           \
  IF_SWEEP(sweep, Y, false, __VA_ARGS__)
#endif

#define THIS_SWEEP sweep_of(THIS_AXIS, THIS_IS_FIRST)

#define IF_SWEEP(sweep, along, first, ...)                                                         \
  if ((sweep).axis == (along) && (sweep).is_first == (first)) {                                    \
    enum { THIS_AXIS = (along), THIS_IS_FIRST = (first) };                                         \
    __VA_ARGS__                                                                                    \
  }
