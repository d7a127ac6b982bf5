// Arm's SVE, at the build's vector length. See vector.h, which alone includes this.
#pragma once

#if __ARM_FEATURE_SVE_BITS == 512
#define LANES 8
#elif __ARM_FEATURE_SVE_BITS == 256
#define LANES 4
#else
#define LANES 2
#endif
#define VECTOR_NAME "SVE"

#include <arm_sve.h>

// With the generic type, + − * / at 128 bits would become NEON's instructions.
typedef svfloat64_t real __attribute__((arm_sve_vector_bits(__ARM_FEATURE_SVE_BITS)));
#define HAS_REAL

#include "lanes/types.h"

typedef svbool_t mask __attribute__((arm_sve_vector_bits(__ARM_FEATURE_SVE_BITS)));

#define ALL_LANES svptrue_b64()

INLINE mask less(real a, real b) {
  return svcmplt_f64(ALL_LANES, a, b);
}
INLINE mask at_most(real a, real b) {
  return svcmple_f64(ALL_LANES, a, b);
}
INLINE mask unequal(real a, real b) {
  return svcmpne_f64(ALL_LANES, a, b);
}
INLINE real choose(mask where, real chosen, real otherwise) {
  return svsel_f64(where, chosen, otherwise);
}
INLINE bool any_lane(mask a) {
  return svptest_any(ALL_LANES, a);
}
INLINE bool every_lane(mask a) {
  return !any_lane(svnot_b_z(ALL_LANES, a));
}
INLINE mask both(mask a, mask b) {
  return svand_b_z(ALL_LANES, a, b);
}
INLINE mask either(mask a, mask b) {
  return svorr_b_z(ALL_LANES, a, b);
}

INLINE real splat(double value) {
  return svdup_n_f64(value);
}
INLINE real magnitude(real a) {
  return svabs_f64_x(ALL_LANES, a);
}
// Arm's own minimum and maximum treat NaN and −0 otherwise than the other CPUs' do.
INLINE real smaller(real a, real b) {
  return choose(less(a, b), a, b);
}
INLINE real larger(real a, real b) {
  return choose(less(b, a), a, b);
}
INLINE real root(real a) {
  return svsqrt_f64_x(ALL_LANES, a);
}
INLINE real multiply_add(real a, real b, real c) {
  return svmad_f64_x(ALL_LANES, a, b, c);
}

INLINE real from_second_lane(real low, real high) {
  return svext_f64(low, high, 1);
}
INLINE real from_last_lane(real low, real high) {
  return svext_f64(low, high, LANES - 1);
}

INLINE void store_first(double *to, real a, int count) {
  svst1_f64(svwhilelt_b64_s32(0, count), to, a);
}
