// A vector of LANES doubles, and what the compiler's own notation does well on every CPU.
#pragma once

#include "base/portable.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#ifndef HAS_REAL
typedef double real __attribute__((vector_size(LANES * sizeof(double))));
#endif
typedef double unaligned_real __attribute__((vector_size(sizeof(real)), aligned(sizeof(double))));
typedef int64_t real_bits __attribute__((vector_size(sizeof(real))));

INLINE double lane(real a, int index) {
  return a[index];
}
INLINE real times_sign_of(real a, real b) {
  return (real)((real_bits)a ^ ((real_bits)b & INT64_MIN));
}

INLINE real load(const double *from) {
  return *(const unaligned_real *)from;
}
INLINE void store(double *to, real a) {
#ifdef __clang__
  // Clang lets a vector alias anything, and would then look up each row again after each store.
  for (int k = 0; k < LANES; k++) to[k] = a[k];
#else
  *(unaligned_real *)to = a;
#endif
}

INLINE real lane_numbers(void) {
  static const double numbers[] = {0, 1, 2, 3, 4, 5, 6, 7};
  return load(numbers);
}
