#include "comm/placement.h"

#include "base/fatal.h"
#include "base/threads.h"
#include "comm/world.h"

#include <math.h>
#include <stdio.h>

// Gives threads a core each, from those that they may run on.
typedef struct {
  const CoreSet *holder[MAX_CORES]; // the mask of the thread that has the core, or NULL
  CoreSet tried;
} Seating;

// Masks may overlap, so a thread that has a core may have to move to another of its own.
// NOLINTNEXTLINE(misc-no-recursion): each level tries a new core.
static bool seat(Seating *seating, const CoreSet *thread) {
  for (int core = 0; core < MAX_CORES; core++) {
    if (seating->holder[core] || !cores_include(thread, core)) continue;
    seating->holder[core] = thread;
    return true;
  }
  for (int core = 0; core < MAX_CORES; core++) {
    if (!cores_include(thread, core) || cores_include(&seating->tried, core)) continue;
    cores_add(&seating->tried, core);
    if (!seat(seating, seating->holder[core])) continue;
    seating->holder[core] = thread;
    return true;
  }
  return false;
}

// The most of these threads that can run at once.
static int count_seated(const CoreSet *of_thread, int threads) {
  Seating *seating = memory_new(1, sizeof *seating);
  int seated = 0;
  for (int k = 0; k < threads; k++) {
    if (!seat(seating, &of_thread[k])) continue;
    seated++;
    seating->tried = (CoreSet){0};
  }
  memory_delete(seating);
  return seated;
}

// A launcher that binds its ranks keeps the wider mask that it chose from.
static int count_cores_on_offer(Comm *comm) {
  const CoreSet parents = machine_parent_cores();
  CoreSet cores = threads_usable_cores();
  cores_merge(&cores, &parents);
  size_t bytes;
  CoreSet *of_rank = comm_share_on_node(comm, &cores, sizeof cores, &bytes);
  for (size_t k = 0; k < bytes / sizeof cores; k++) cores_merge(&cores, &of_rank[k]);
  memory_delete(of_rank);
  return core_count(&cores);
}

static ThreadPlacement check_node(Comm *comm, int own_threads) {
  CoreSet *own = memory_new((size_t)own_threads, sizeof *own);
  size_t bytes = (size_t)threads_find_cores(own_threads, own) * sizeof *own;
  CoreSet *of_thread = comm_share_on_node(comm, own, bytes, &bytes);
  const int threads = (int)(bytes / sizeof *own), seated = count_seated(of_thread, threads),
            on_offer = count_cores_on_offer(comm);
  memory_delete(of_thread);
  memory_delete(own);

  // One thread is the fewest that there can be, however small the quota.
  const double quota = machine_cpu_quota(), allowed = fmax(quota, 1);
  const CoreSet usable = threads_usable_cores();
  ThreadPlacement placement = {.is_oversubscribed = seated < threads || threads > allowed,
                               .bound_ranks = core_count(&usable) < on_offer};
  char host[HOST_NAME_BYTES];
  machine_host_name(host, sizeof host);
  if (seated > allowed)
    snprintf(placement.warning, sizeof placement.warning,
             "%d threads on %s exceed its cgroup's CPU quota of %g, and will be throttled; use "
             "fewer ranks or threads",
             threads, host, quota);
  else if (seated < threads && seated < on_offer && seated + 1 <= allowed)
    snprintf(
        placement.warning, sizeof placement.warning,
        "%d threads on %s are bound to %d of its %d cores, and the rest stay idle; have the "
        "launcher give each rank a core for every thread, or check OMP_PROC_BIND and OMP_PLACES",
        threads, host, seated, on_offer);
  return placement;
}

ThreadPlacement check_placement(Comm *comm, int threads) {
  const Place place = comm_place(comm);
  ThreadPlacement placement = check_node(comm, threads);
  placement.is_oversubscribed = comm_combine(comm, placement.is_oversubscribed, BY_MAX) > 0;
  placement.bound_ranks = (int)comm_combine(comm, placement.bound_ranks, BY_SUM);
  const int first_to_warn =
      (int)comm_combine(comm, placement.warning[0] ? place.rank : place.size, BY_MIN);
  if (first_to_warn < place.size)
    comm_broadcast(comm, placement.warning, sizeof placement.warning, first_to_warn);
  return placement;
}
