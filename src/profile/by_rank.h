// The ranks side by side: where each ran, and which of them the others waited for.
#pragma once

#include "base/machine.h"
#include "comm/comm.h"

// Cells with waves cost more, so a rank may be slow through no fault of its host.
typedef enum {
  NOT_BLAMED,
  SLOW_AT_SAME_WORK,
  SHORT_OF_CPU,
} Blame;

typedef struct {
  char host[HOST_NAME_BYTES], cpus[256];
  int64_t cells;
  // Over the step loop. The CPU time is the main thread's, which keeps busy even as it waits.
  double compute_seconds, wait_seconds, cpu_seconds;
  double bytes_per_second, flops_per_second; // under --peaks
  Blame blame;
} RankAccount;

// Only rank 0 has any.
typedef struct {
  RankAccount *rank;
  int count, workers; // the idle ranks come last
} ByRank;

// Of this process, with no work done yet.
RankAccount open_account(int64_t cells);

// Every rank calls these. The first takes the accounts of the world's ranks after the `workers`.
ByRank collect_idle_ranks(Comm *world, int workers);
ByRank collect_ranks(Comm *workers, const RankAccount *own, const ByRank *idle);

int slowest_rank(const ByRank *ranks);
double median_compute_seconds(const ByRank *ranks);
// The share of the step loop for which the rank had a CPU.
double cpu_share(const RankAccount *account);

void blame_hosts(ByRank *ranks, bool have_same_work);
