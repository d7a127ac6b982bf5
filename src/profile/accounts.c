#include "profile/accounts.h"

#include "profile/fused_loops.h"

#include <math.h>

// The region's share of the fused blocks.
static double sampled_share(const Recorder *recorder, Region region) {
  double share = 0;
  for (FusedLoop loop = 0; loop < FUSED_LOOPS; loop++)
    share += loop_share(recorder, loop) * kernel_share_of_loop(recorder->cost, loop, region);
  return share;
}

// A team's time goes to a region as the mean over its threads. Returns the sum of those means.
static double add_threads(const Recorder *recorder, Account account[REGION_COUNT]) {
  double worked = 0;
  for (Region region = 0; region < REGION_COUNT; region++) {
    Account *a = &account[region];
    if (region == REGION_FUSED_BLOCK) continue;
    const double share = sampled_share(recorder, region);
    for (int thread = 0; thread < recorder->threads; thread++) {
      const Timing *work = recorder->track[thread].work;
      const double seconds = work[region].seconds + share * work[REGION_FUSED_BLOCK].seconds;
      a->least_thread = thread == 0 ? seconds : fmin(a->least_thread, seconds);
      a->most_thread = fmax(a->most_thread, seconds);
      a->thread_sum += seconds;
      a->thread_sum_of_squares += seconds * seconds;
    }
    // A fused stage runs once a step. Elsewhere an enclosing region of the same name counts calls.
    if (share > 0) a->calls = recorder->own[REGION_STEP].calls;
    if (a->calls == 0 && a->thread_sum > 0) a->calls = recorder->track[0].work[region].calls;
    a->exclusive += a->thread_sum / recorder->threads;
    worked += a->thread_sum / recorder->threads;
  }
  return worked;
}

// Returns the device's busy time.
static double add_device(const Recorder *recorder, Account account[REGION_COUNT]) {
  double worked = 0;
  for (int track = 0; track < DEVICE_TRACKS; track++) {
    for (Region region = 0; region < REGION_COUNT; region++) {
      const Timing timing = recorder->track[recorder->threads + track].work[region];
      if (timing.calls == 0) continue;
      account[region].on_device = timing;
      if (account[region].calls == 0) account[region].calls = timing.calls;
      account[region].exclusive += timing.seconds;
      worked += timing.seconds;
    }
  }
  return worked;
}

// Returns what the account could not cover.
static double take_from(Account *account, double seconds) {
  const double covered = fmin(seconds, account->exclusive);
  account->exclusive -= covered;
  return seconds - covered;
}

void settle_accounts(const Recorder *recorder, Account account[REGION_COUNT]) {
  for (Region region = 0; region < REGION_COUNT; region++)
    account[region] =
        (Account){.calls = recorder->own[region].calls, .exclusive = recorder->own[region].seconds};

  const double thread_work = add_threads(recorder, account);
  take_from(&account[REGION_TEAM], thread_work);
  account[REGION_BARRIER] = account[REGION_TEAM];
  account[REGION_TEAM] = (Account){0};

  // The device works while the host waits for it, or else while the host is still launching.
  const double device_work = add_device(recorder, account);
  take_from(&account[REGION_STEP], take_from(&account[REGION_LAUNCH],
                                             take_from(&account[REGION_SYNCHRONISE], device_work)));

  for (int region = REGION_COUNT - 1; region >= 0; region--) {
    account[region].inclusive += account[region].exclusive;
    if (region != REGION_STEP)
      account[region_parent(region)].inclusive += account[region].inclusive;
  }
}
