// The profile's arithmetic, with a clock that the test sets.
#include "profile/accounts.h"
#include "profile/costs.h"
#include "profile/recording.h"
#include "solver/step_facts.h"
#include "unit.h"

static double now;
static double set_clock(void) {
  return now;
}

static Recorder *new_recorder(int threads, int64_t events) {
  static StepFacts facts;
  facts = step_facts(&(Patch){0});
  now = 0;
  Recorder *recorder = recorder_create(set_clock, threads, events);
  recorder->cost = facts.cost;
  return recorder;
}

static void spend(Recorder *recorder, Region region, double seconds) {
  region_enter(recorder, region);
  now += seconds;
  region_leave(recorder);
}

// Two threads work for these times, and the team then takes one more second to meet.
static void team(Recorder *recorder, Region region, double first, double second) {
  const double begin = now, work[] = {first, second};
  region_enter(recorder, REGION_TEAM);
  for (int thread = 0; thread < 2; thread++)
    record_work(recorder, thread, (Event){begin, begin + work[thread], region});
  now += fmax(first, second) + 1;
  region_leave(recorder);
}

// The accounts must add up to the time on the clock.
static void settle(Recorder *recorder, Account account[REGION_COUNT]) {
  settle_accounts(recorder, account);
  recorder_destroy(recorder);
  double total = 0;
  for (Region region = 0; region < REGION_COUNT; region++) total += account[region].exclusive;
  assert_true(total == now && account[REGION_STEP].inclusive == now);
}

TEST(nested_regions) {
  Recorder *recorder = new_recorder(1, 0);
  for (int step = 0; step < 2; step++) {
    region_enter(recorder, REGION_STEP);
    now += 1;
    region_enter(recorder, REGION_HALO);
    spend(recorder, REGION_PACK, 2);
    now += 4;
    spend(recorder, REGION_WAIT, 8);
    region_leave(recorder);
    region_leave(recorder);
  }
  Account account[REGION_COUNT];
  settle(recorder, account);
  assert_int_equal(account[REGION_HALO].calls, 2);
  assert_true(account[REGION_STEP].exclusive == 2);
  assert_true(account[REGION_HALO].exclusive == 8 && account[REGION_HALO].inclusive == 28);
  assert_true(account[REGION_WAIT].exclusive == 16 && account[REGION_WAIT].inclusive == 16);
}

TEST(a_teams_time_is_its_mean_work_and_the_barrier) {
  Recorder *recorder = new_recorder(2, 0);
  region_enter(recorder, REGION_STEP);
  team(recorder, REGION_PDV, 2, 6);
  region_leave(recorder);
  Account account[REGION_COUNT];
  settle(recorder, account);
  assert_true(account[REGION_PDV].exclusive == 4 && account[REGION_BARRIER].exclusive == 3);
  assert_true(account[REGION_PDV].least_thread == 2 && account[REGION_PDV].most_thread == 6);
}

TEST(fused_blocks_are_shared_out_by_the_samples) {
  Recorder *recorder = new_recorder(2, 0);
  region_enter(recorder, REGION_STEP);
  team(recorder, REGION_FUSED_BLOCK, 8, 16);
  region_leave(recorder);
  recorder->track[0].sampled[LOOP_ADVEC_CELL] = 0.25;
  recorder->track[1].sampled[LOOP_ADVEC_MOM] = 0.75;
  Account account[REGION_COUNT];
  settle(recorder, account);
  assert_true(account[REGION_ADVEC_CELL].exclusive == 3 &&
              account[REGION_ADVEC_MOM].exclusive == 9);
  assert_int_equal(account[REGION_ADVEC_CELL].calls, 1);
  assert_int_equal(account[REGION_FUSED_BLOCK].calls, 0);
}

TEST(a_call_that_loses_its_core_does_not_outweigh_the_other_samples) {
  Track track = {0};
  for (int call = 0; call < 10000; call++) {
    record_sample(&track, LOOP_CORRECTOR, 1000, 0x1p-20);
    record_sample(&track, LOOP_ADVEC_MOM, 1000, call == 0 ? 0.05 : 0x1p-20);
  }
  assert_true(track.sampled[LOOP_CORRECTOR] == 10000 * 0x1p-20);
  assert_true(track.sampled[LOOP_ADVEC_MOM] < 1.11 * track.sampled[LOOP_CORRECTOR]);
}

TEST(a_devices_work_is_taken_from_the_hosts_wait) {
  Recorder *recorder = new_recorder(1, 0);
  region_enter(recorder, REGION_STEP);
  spend(recorder, REGION_LAUNCH, 3);
  spend(recorder, REGION_SYNCHRONISE, 6);
  region_leave(recorder);
  record_device_work(recorder, TRACK_STREAM, (Event){1, 3, REGION_MARCH});
  record_device_work(recorder, TRACK_STREAM, (Event){3, 8, REGION_MARCH});
  Account account[REGION_COUNT];
  settle(recorder, account);
  const Timing sweep = account[REGION_MARCH].on_device;
  assert_true(sweep.calls == 2 && sweep.seconds == 7 && sweep.shortest == 2 && sweep.longest == 5);
  assert_true(account[REGION_SYNCHRONISE].exclusive == 0 && account[REGION_LAUNCH].exclusive == 2);
}

TEST(a_full_track_counts_what_it_leaves_out_and_keeps_timing) {
  Recorder *recorder = new_recorder(1, 3);
  for (int step = 0; step < 5; step++) spend(recorder, REGION_STEP, 1);
  assert_int_equal(recorder->track[0].event_count, 3);
  assert_int_equal(recorder->track[0].events_left_out, 2);
  Account account[REGION_COUNT];
  settle(recorder, account);
}

TEST(costs_follow_the_cells_and_steps) {
  Profile profile = {.is_sampled = true};
  profile.region[REGION_STEP].calls = 10;
  profile.region[REGION_PDV].calls = 20;
  profile.region[REGION_FIELD_SUMMARY].calls = 1;
  const StepFacts facts = step_facts(&(Patch){0});
  add_costs(&profile, facts.cost, 100, 1);
  assert_true(profile.region[REGION_PDV].flops == 64000 &&
              profile.region[REGION_PDV].bytes == 144000);
  assert_true(profile.region[REGION_STEP].flops == 66200 &&
              profile.region[REGION_STEP].bytes == 67200);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(nested_regions),
      cmocka_unit_test(a_teams_time_is_its_mean_work_and_the_barrier),
      cmocka_unit_test(fused_blocks_are_shared_out_by_the_samples),
      cmocka_unit_test(a_call_that_loses_its_core_does_not_outweigh_the_other_samples),
      cmocka_unit_test(a_devices_work_is_taken_from_the_hosts_wait),
      cmocka_unit_test(a_full_track_counts_what_it_leaves_out_and_keeps_timing),
      cmocka_unit_test(costs_follow_the_cells_and_steps),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
