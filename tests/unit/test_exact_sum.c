#define CLOVER_VECTORS

#include "kernels/field_summary.h"
#include "unit.h"

enum { TERMS = 512 };

static double wild_value(void) {
  return ldexp(random_real(-1, 1), random_int(-1070, 1000));
}

TEST(one_term_comes_back_unchanged) {
  for (int trial = 0; trial < 10000; trial++) {
    const double value = wild_value();
    ExactSum sum = {0};
    exact_sum_add(&sum, value);
    assert_true(exact_sum_value(&sum) == value);
  }
}

TEST(a_tiny_term_survives_huge_ones_that_cancel) {
  ExactSum sum = {0};
  double terms[TERMS];
  for (int k = 0; k < TERMS; k++) exact_sum_add(&sum, terms[k] = wild_value());
  exact_sum_add(&sum, -3e-300);
  for (int k = 0; k < TERMS; k++) exact_sum_add(&sum, -terms[k]);
  assert_same_bits(exact_sum_value(&sum), -3e-300);
}

TEST(tallies_in_any_order_and_grouping_give_the_same_digits) {
  for (int trial = 0; trial < 50; trial++) {
    double terms[TERMS];
    ExactSum plain = {0}, merged = {0};
    for (int k = 0; k < TERMS; k++) terms[k] = trial % 2 ? wild_value() : random_real(0, 1);
    for (int k = TERMS - 1; k >= 0; k--) exact_sum_add(&plain, terms[k]);
    exact_sum_carry(&plain);

    for (int k = 0; k < TERMS;) {
      Sums part = {0};
      Tallies tallies = empty_tallies();
      for (int n = random_int(1, 20); n > 0 && k < TERMS; n--, k += LANES)
        tally_add(&tallies.of[0], load(terms + k), &part.of[0]);
      settle_tallies(&tallies, &part);
      exact_sum_merge(&merged, &part.of[0]);
    }
    assert_memory_equal(&plain, &merged, sizeof plain);
  }
}

TEST(a_term_that_is_not_finite_shows) {
  ExactSum sum = {0};
  exact_sum_add(&sum, 1);
  exact_sum_add(&sum, INFINITY);
  assert_true(isnan(exact_sum_value(&sum)));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(one_term_comes_back_unchanged),
      cmocka_unit_test(a_tiny_term_survives_huge_ones_that_cancel),
      cmocka_unit_test(tallies_in_any_order_and_grouping_give_the_same_digits),
      cmocka_unit_test(a_term_that_is_not_finite_shows),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
