// Counts the arithmetic of one tracer's step, and prints it as count_flops.c does.
//
// The push is written in doubles, and has no branch and nothing in common to leave out. So every
// double here has 128 bits, and the routines that the compiler calls for those keep a tally.
#include <assert.h>
#include <float.h>
#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if LDBL_MANT_DIG == 113
typedef long double wide;
#else
typedef __float128 wide;
#endif

static volatile int operations;

#define TALLIED(function, result)                                                                  \
  wide function(wide first, wide second);                                                          \
  wide function(wide first, wide second) {                                                         \
    const double a = (double)first, b = (double)second;                                            \
    operations++;                                                                                  \
    return result;                                                                                 \
  }

// clang-format off
// NOLINTBEGIN(bugprone-reserved-identifier)
TALLIED(__addtf3, a + b)
TALLIED(__subtf3, a - b)
TALLIED(__multf3, a * b)
TALLIED(__divtf3, a / b)
// NOLINTEND(bugprone-reserved-identifier)
// clang-format on

#ifndef __clang_analyzer__ // the linter has no quarrel with doubles
#define double wide
#endif
#include "kernels/push_tracers.h"

int main(void) {
  const TracerAxis one_cell = {.cells = 1, .own = 1, .exit = {0, 1}, .dt_over_h = 0.11};
  enum { PITCH = 2 + 2 * TRACER_REACH };
  static double with_halo[PITCH * PITCH];
  const double *nodes = with_halo + (ptrdiff_t)TRACER_REACH * (PITCH + 1);
  const TracerFlow flow = {{one_cell, one_cell}, {nodes, nodes}, PITCH};
  double x = 0.3, y = 0.6, u = 0, v = 0;
  const TracerColumns tracer = {.count = 1, .place = {&x, &y}, .velocity = {&u, &v}};
  predict_tracer(&flow, &tracer, 0);
  correct_tracer(&flow, &tracer, 0);
  printf("PUSH_TRACERS_FLOPS %d %d\n", PUSH_TRACERS_FLOPS, operations);
  return 0;
}
