// The widest vector that the compiler is told the CPU has. See lanes.h. SVE is used only if the
// build fixes its length. CLOVER_PORTABLE_LANES asks for no CPU's own instructions.
//
// Of two vectors that follow each other in a row, from_second_lane() and from_last_lane() give the
// vector that starts at that lane of the first.
#pragma once

#include <math.h>

#if defined(__FMA__) || defined(__ARM_FEATURE_FMA) || defined(__FP_FAST_FMA)
#define HAS_MULTIPLY_ADD 1
#else
#define HAS_MULTIPLY_ADD 0
#endif

#if defined(CLOVER_PORTABLE_LANES) || !(defined(__SSE2__) || defined(__aarch64__))
#include "lanes/portable.h"
#elif defined(__SSE2__)
#include "lanes/x86.h"
#elif __ARM_FEATURE_SVE_BITS >= 128 && __ARM_FEATURE_SVE_BITS <= 512
#include "lanes/sve.h"
#else
#include "lanes/neon.h"
#endif

INLINE bool may_need(mask a) {
  return any_lane(a);
}

// The lanes below `count`.
INLINE mask first_lanes(int count) {
  return less(lane_numbers(), splat(count));
}
