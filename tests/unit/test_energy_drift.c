// How far each scheme's energy may move before the user is told.
#include "solver/energy_drift.h"
#include "unit.h"

static bool is_told(SchemeName scheme, double first, double last) {
  Settings settings = default_settings();
  settings.scheme = scheme;
  char text[MESSAGE_BYTES];
  return describe_energy_drift(&settings, &(Summary){.total_energy = first},
                               &(Summary){.total_energy = last}, text);
}

TEST(cloverleafs_scheme_may_lose_one_percent) {
  assert_false(is_told(CLOVERLEAF_SCHEME, 100, 99.01));
  assert_true(is_told(CLOVERLEAF_SCHEME, 100, 98.99));
}

TEST(the_accurate_scheme_may_move_by_a_tenth_of_that_either_way) {
  assert_false(is_told(ACCURATE_SCHEME, 100, 100.09) || is_told(ACCURATE_SCHEME, 100, 99.91));
  assert_true(is_told(ACCURATE_SCHEME, 100, 100.11) && is_told(ACCURATE_SCHEME, 100, 99.89));
}

TEST(a_box_with_no_energy_has_no_drift) {
  assert_false(is_told(ACCURATE_SCHEME, 0, 0) || is_told(CLOVERLEAF_SCHEME, 0, 0));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(cloverleafs_scheme_may_lose_one_percent),
      cmocka_unit_test(the_accurate_scheme_may_move_by_a_tenth_of_that_either_way),
      cmocka_unit_test(a_box_with_no_energy_has_no_drift),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
