// put_exactly() gives the C library's text, as format_exactly() asks for it.
#include "fields/decimal.h"
#include "unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef TRIALS
#define TRIALS 20000
#endif

static void check(double value) {
  char slow[VALUE_BYTES], fast[VALUE_BYTES];
  format_exactly(value, slow, sizeof slow);
  *put_exactly(fast, value) = '\0';
  assert_string_equal(fast, slow);
}

static void check_around(double value) {
  check(value);
  check(-nextafter(value, 0));
  check(nextafter(value, INFINITY));
}

static double times_ten_to(uint64_t digits, int exponent) {
  char text[2 * VALUE_BYTES];
  snprintf(text, sizeof text, "%llue%d", (unsigned long long)digits, exponent);
  return strtod(text, NULL);
}

TEST(powers_and_their_neighbours) {
  for (int k = -1075; k <= 1024; k++) check_around(ldexp(1, k));
  for (int k = -324; k <= 309; k++) check_around(times_ten_to(1, k));
  check(NAN);
}

TEST(any_bits) {
  for (int trial = 0; trial < TRIALS; trial++) {
    const uint64_t bits = random_bits();
    double value;
    memcpy(&value, &bits, sizeof value);
    check(value);
  }
}

// Short decimals read back from few digits, and short binary fractions are ties.
TEST(numbers_of_few_digits) {
  for (int trial = 0; trial < TRIALS; trial++) {
    check_around(times_ten_to(random_bits() >> random_int(4, 63), random_int(-25, 10)));
    check(ldexp((double)(random_bits() >> random_int(11, 63)), random_int(-40, 20)));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(powers_and_their_neighbours),
                                     cmocka_unit_test(any_bits),
                                     cmocka_unit_test(numbers_of_few_digits)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
