// Two lanes, for any CPU. See vector.h, which alone includes this.
#pragma once

#define LANES 2
#define VECTOR_NAME "portable"

#include "lanes/types.h"

typedef real_bits mask;
INLINE mask less(real a, real b) {
  return (mask)(a < b);
}
INLINE mask at_most(real a, real b) {
  return (mask)(a <= b);
}
INLINE mask unequal(real a, real b) {
  return (mask)(a != b);
}
INLINE unsigned lane_bits(mask a) {
  return (unsigned)((a[0] & 1) | (a[1] & 2));
}
INLINE real choose(mask where, real chosen, real otherwise) {
  return (real)((where & (real_bits)chosen) | (~where & (real_bits)otherwise));
}
INLINE bool any_lane(mask a) {
  return lane_bits(a) != 0;
}
INLINE bool every_lane(mask a) {
  return lane_bits(a) == (1U << LANES) - 1;
}
INLINE mask both(mask a, mask b) {
  return a & b;
}
INLINE mask either(mask a, mask b) {
  return a | b;
}

INLINE real magnitude(real a) {
  return (real)((real_bits)a & INT64_MAX);
}
INLINE real splat(double value) {
  return (real){value, value};
}
INLINE real smaller(real a, real b) {
  return choose(less(a, b), a, b);
}
INLINE real larger(real a, real b) {
  return choose(less(b, a), a, b);
}
INLINE real root(real a) {
  return (real){sqrt(a[0]), sqrt(a[1])};
}
INLINE real multiply_add(real a, real b, real c) {
  return (real){fma(a[0], b[0], c[0]), fma(a[1], b[1], c[1])};
}

INLINE real from_second_lane(real low, real high) {
  return (real){low[1], high[0]};
}
INLINE real from_last_lane(real low, real high) {
  return from_second_lane(low, high);
}

INLINE void store_first(double *to, real a, int count) {
  if (count > 0) to[0] = a[0];
}
