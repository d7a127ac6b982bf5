// over() must round exactly as division does.
#define CLOVER_VECTORS

#include "lanes/lanes.h"
#include "unit.h"

static void assert_divides(double a, double b) {
  assert_same_bits(lane(over(splat(a), divisor(splat(b))), 0), a / b);
}

TEST(random_operands) {
  for (int trial = 0; trial < 1000000; trial++)
    assert_divides(ldexp(random_real(-1, 1), random_int(-400, 400)),
                   ldexp(random_real(0.5, 1), random_int(-200, 200)));
}

// Modulo 2^64, by Newton's iteration.
static uint64_t inverse_of_odd(uint64_t b) {
  uint64_t inverse = b;
  for (int k = 0; k < 5; k++) inverse *= 2 - b * inverse;
  return inverse;
}

// The hardest cases: a·2^shift = b·m ± 1 with m odd and of 54 bits, so that a/b is as near as it
// can be to the midpoint of two doubles.
TEST(quotients_next_to_a_rounding_boundary) {
  const uint64_t top = UINT64_C(1) << 53;
  int hard_cases = 0;
  for (int trial = 0; trial < 2000000; trial++) {
    const uint64_t b =
        trial < 4000 ? top - 1 - 2 * (uint64_t)(trial / 4) : random_bits() >> 11 | top / 2 | 1;
    const int shift = 53 + trial % 2, miss = trial % 4 < 2 ? 1 : -1;
    const uint64_t m = (inverse_of_odd(b) * (uint64_t)-miss & (2 * top - 1)) | top;
    const __int128 product = (__int128)b * m + miss, a = product >> shift;
    if (a << shift != product || a >= top) continue;
    assert_divides((double)a, (double)b);
    hard_cases++;
  }
  assert_true(hard_cases > 500000);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(random_operands),
      cmocka_unit_test(quotients_next_to_a_rounding_boundary),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
