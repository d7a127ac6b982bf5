#include "profile/by_rank.h"

#include "base/fatal.h"
#include "base/threads.h"
#include "comm/world.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Less of a lag than this, by either measure, may be noise.
static const double LEAST_LAG = 0.1, LEAST_LAG_SECONDS = 0.1;
// A rival on the same core leaves a half. Sleeping until other threads finish costs under a
// quarter.
static const double LEAST_CPU_SHARE = 0.75;

RankAccount open_account(int64_t cells) {
  const CoreSet cores = threads_usable_cores();
  RankAccount account = {.cells = cells};
  machine_host_name(account.host, sizeof account.host);
  cores_list(&cores, account.cpus, sizeof account.cpus);
  return account;
}

ByRank collect_idle_ranks(Comm *world, int workers) {
  const Place place = comm_place(world);
  if (workers >= place.size) return (ByRank){0};
  const RankAccount own = open_account(0);
  size_t bytes;
  RankAccount *idle = comm_gather(world, &own, place.rank < workers ? 0 : sizeof own, &bytes);
  return (ByRank){idle, (int)(bytes / sizeof own), 0};
}

ByRank collect_ranks(Comm *workers, const RankAccount *own, const ByRank *idle) {
  size_t bytes;
  RankAccount *all = comm_gather(workers, own, sizeof *own, &bytes);
  const int count = (int)(bytes / sizeof *own);
  if (idle->count > 0) {
    all = memory_resize(all, (size_t)count + (size_t)idle->count, sizeof *all);
    memcpy(all + count, idle->rank, (size_t)idle->count * sizeof *all);
  }
  return (ByRank){all, count + idle->count, count};
}

int slowest_rank(const ByRank *ranks) {
  int slowest = 0;
  for (int k = 1; k < ranks->workers; k++)
    if (ranks->rank[k].compute_seconds > ranks->rank[slowest].compute_seconds) slowest = k;
  return slowest;
}

static int by_size(const void *one, const void *other) {
  const double a = *(const double *)one, b = *(const double *)other;
  return (a > b) - (a < b);
}

// Of two in the middle it takes the lower, so that one rank of two can stand out.
static double median_of(const ByRank *ranks, double (*cost_of)(const RankAccount *)) {
  double *costs = memory_new((size_t)ranks->workers, sizeof *costs);
  for (int k = 0; k < ranks->workers; k++) costs[k] = cost_of(&ranks->rank[k]);
  qsort(costs, (size_t)ranks->workers, sizeof *costs, by_size);
  const double median = costs[(ranks->workers - 1) / 2];
  memory_delete(costs);
  return median;
}

static double compute_seconds(const RankAccount *account) {
  return account->compute_seconds;
}

double median_compute_seconds(const ByRank *ranks) {
  return median_of(ranks, compute_seconds);
}

double cpu_share(const RankAccount *account) {
  return fmin(account->cpu_seconds / (account->compute_seconds + account->wait_seconds), 1);
}

static double share_without_cpu(const RankAccount *account) {
  return 1 - cpu_share(account);
}

void blame_hosts(ByRank *ranks, bool have_same_work) {
  if (ranks->workers == 0) return;
  const double usual = median_compute_seconds(ranks),
               usual_share = 1 - median_of(ranks, share_without_cpu);
  for (RankAccount *each = ranks->rank; each < ranks->rank + ranks->workers; each++) {
    if (each->compute_seconds - usual < fmax(LEAST_LAG * usual, LEAST_LAG_SECONDS)) continue;
    if (cpu_share(each) < LEAST_CPU_SHARE * usual_share)
      each->blame = SHORT_OF_CPU;
    else if (have_same_work)
      each->blame = SLOW_AT_SAME_WORK;
  }
}
