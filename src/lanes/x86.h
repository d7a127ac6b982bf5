// AVX-512, AVX or SSE2. See vector.h, which alone includes this.
#pragma once

#if defined(__AVX512F__)
#define LANES 8
#define VECTOR_NAME "AVX-512"
#define X86(operation) _mm512_##operation##_pd
#elif defined(__AVX__)
#define LANES 4
#define VECTOR_NAME "AVX"
#define X86(operation) _mm256_##operation##_pd
#else
#define LANES 2
#define VECTOR_NAME "SSE2"
#define X86(operation) _mm_##operation##_pd
#endif

#include "lanes/types.h"

#include <immintrin.h>

#if LANES == 8
typedef __mmask8 mask;
INLINE mask less(real a, real b) {
  return _mm512_cmp_pd_mask(a, b, _CMP_LT_OQ);
}
INLINE mask at_most(real a, real b) {
  return _mm512_cmp_pd_mask(a, b, _CMP_LE_OQ);
}
INLINE mask unequal(real a, real b) {
  return _mm512_cmp_pd_mask(a, b, _CMP_NEQ_UQ);
}
INLINE unsigned lane_bits(mask a) {
  return a;
}
INLINE real choose(mask where, real chosen, real otherwise) {
  return _mm512_mask_blend_pd(where, otherwise, chosen);
}
#elif LANES == 4
typedef real_bits mask;
INLINE mask less(real a, real b) {
  return (mask)_mm256_cmp_pd(a, b, _CMP_LT_OQ);
}
INLINE mask at_most(real a, real b) {
  return (mask)_mm256_cmp_pd(a, b, _CMP_LE_OQ);
}
INLINE mask unequal(real a, real b) {
  return (mask)_mm256_cmp_pd(a, b, _CMP_NEQ_UQ);
}
INLINE unsigned lane_bits(mask a) {
  return (unsigned)_mm256_movemask_pd((real)a);
}
INLINE real choose(mask where, real chosen, real otherwise) {
  return _mm256_blendv_pd(otherwise, chosen, (real)where);
}
#else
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
  return (unsigned)X86(movemask)((real)a);
}
INLINE real choose(mask where, real chosen, real otherwise) {
  return (real)((where & (real_bits)chosen) | (~where & (real_bits)otherwise));
}
#endif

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
  return X86(set1)(value);
}
INLINE real smaller(real a, real b) {
  return X86(min)(a, b);
}
INLINE real larger(real a, real b) {
  return X86(max)(a, b);
}
INLINE real root(real a) {
  return X86(sqrt)(a);
}
#if HAS_MULTIPLY_ADD
INLINE real multiply_add(real a, real b, real c) {
  return X86(fmadd)(a, b, c);
}
#endif

#if LANES == 8
INLINE real from_second_lane(real low, real high) {
  return (real)_mm512_alignr_epi64((__m512i)high, (__m512i)low, 1);
}
INLINE real from_last_lane(real low, real high) {
  return (real)_mm512_alignr_epi64((__m512i)high, (__m512i)low, 7);
}
#elif LANES == 4
INLINE real from_second_lane(real low, real high) {
  return _mm256_shuffle_pd(low, _mm256_permute2f128_pd(low, high, 0x21), 5);
}
INLINE real from_last_lane(real low, real high) {
  return _mm256_shuffle_pd(_mm256_permute2f128_pd(low, high, 0x21), high, 5);
}
#else
INLINE real from_second_lane(real low, real high) {
  return _mm_shuffle_pd(low, high, 1);
}
INLINE real from_last_lane(real low, real high) {
  return from_second_lane(low, high);
}
#endif

INLINE void store_first(double *to, real a, int count) {
#if LANES == 8
  _mm512_mask_storeu_pd(to, less(lane_numbers(), splat(count)), a);
#elif LANES == 4
  _mm256_maskstore_pd(to, (__m256i)less(lane_numbers(), splat(count)), a);
#else
  if (count > 0) to[0] = a[0];
#endif
}
