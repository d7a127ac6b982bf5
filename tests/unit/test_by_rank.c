// Which hosts are blamed, from accounts whose times are known; and how their CPUs are listed.
#include "profile/by_rank.h"
#include "unit.h"

// Of the last of three ranks. The others compute for `usual` seconds, and wait for it.
static Blame blame_of(double usual, double seconds, double share_of_cpu, bool have_same_work) {
  const RankAccount other = {
      .compute_seconds = usual, .wait_seconds = seconds - usual, .cpu_seconds = seconds};
  RankAccount rank[] = {
      other, other, {.compute_seconds = seconds, .cpu_seconds = share_of_cpu * seconds}};
  ByRank ranks = {rank, COUNT_OF(rank), COUNT_OF(rank)};
  blame_hosts(&ranks, have_same_work);
  assert_int_equal(rank[0].blame, NOT_BLAMED);
  assert_int_equal(slowest_rank(&ranks), 2);
  return rank[2].blame;
}

TEST(a_slow_rank_is_blamed_only_at_the_same_work) {
  assert_int_equal(blame_of(10, 14, 1, true), SLOW_AT_SAME_WORK);
  assert_int_equal(blame_of(10, 14, 1, false), NOT_BLAMED);
}

TEST(a_rank_that_lost_its_cpu_is_blamed_at_any_work) {
  assert_int_equal(blame_of(10, 20, 0.5, false), SHORT_OF_CPU);
}

TEST(noise_is_not_blamed) {
  assert_int_equal(blame_of(10, 10.9, 1, true), NOT_BLAMED);
  assert_int_equal(blame_of(0.01, 0.05, 0.2, true), NOT_BLAMED);
}

TEST(cpus_are_listed_in_ranges) {
  CoreSet cores = {0};
  const int some[] = {0, 1, 2, 5, MAX_CORES - 2, MAX_CORES - 1};
  for (int k = 0; k < COUNT_OF(some); k++) cores_add(&cores, some[k]);
  char whole[16], cut[8];
  cores_list(&cores, whole, sizeof whole);
  cores_list(&cores, cut, sizeof cut);
  assert_string_equal(whole, "0-2,5,4094-4095");
  assert_string_equal(cut, "0-2,...");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_slow_rank_is_blamed_only_at_the_same_work),
      cmocka_unit_test(a_rank_that_lost_its_cpu_is_blamed_at_any_work),
      cmocka_unit_test(noise_is_not_blamed),
      cmocka_unit_test(cpus_are_listed_in_ranges),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
