// Arm's NEON. See vector.h, which alone includes this.
#pragma once

#define LANES 2
#define VECTOR_NAME "NEON"

#include "lanes/types.h"

#include <arm_neon.h>

typedef uint64x2_t mask;

INLINE mask less(real a, real b) {
  return vcltq_f64(a, b);
}
INLINE mask at_most(real a, real b) {
  return vcleq_f64(a, b);
}
INLINE mask unequal(real a, real b) {
  return ~vceqq_f64(a, b);
}
INLINE real choose(mask where, real chosen, real otherwise) {
  return vbslq_f64(where, chosen, otherwise);
}
// Narrowed, both lanes fit in one general register.
INLINE uint64_t narrowed(mask a) {
  return vget_lane_u64(vreinterpret_u64_u32(vmovn_u64(a)), 0);
}
INLINE bool any_lane(mask a) {
  return narrowed(a) != 0;
}
INLINE bool every_lane(mask a) {
  return narrowed(a) == UINT64_MAX;
}
INLINE mask both(mask a, mask b) {
  return a & b;
}
INLINE mask either(mask a, mask b) {
  return a | b;
}

INLINE real splat(double value) {
  return vdupq_n_f64(value);
}
INLINE real magnitude(real a) {
  return vabsq_f64(a);
}
// Arm's own minimum and maximum treat NaN and −0 otherwise than the other CPUs' do.
INLINE real smaller(real a, real b) {
  return choose(less(a, b), a, b);
}
INLINE real larger(real a, real b) {
  return choose(less(b, a), a, b);
}
INLINE real root(real a) {
  return vsqrtq_f64(a);
}
INLINE real multiply_add(real a, real b, real c) {
  return vfmaq_f64(c, a, b);
}

INLINE real from_second_lane(real low, real high) {
  return vextq_f64(low, high, 1);
}
INLINE real from_last_lane(real low, real high) {
  return from_second_lane(low, high);
}

INLINE void store_first(double *to, real a, int count) {
  if (count > 0) to[0] = a[0];
}
