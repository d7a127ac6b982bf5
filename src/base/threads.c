#include "base/threads.h"

#ifdef _OPENMP
#include <math.h>
#include <omp.h>
#include <stdlib.h>

// A runtime that binds may have pinned this thread before main(). Its places tell the rest.
CoreSet threads_usable_cores(void) {
  const int places = omp_get_proc_bind() == omp_proc_bind_false ? 0 : omp_get_num_places();
  CoreSet cores = machine_thread_cores();
  for (int place = 0; place < places; place++) {
    const int count = omp_get_place_num_procs(place);
    int in_place[MAX_CORES];
    if (count > MAX_CORES) continue;
    omp_get_place_proc_ids(place, in_place);
    for (int k = 0; k < count; k++) cores_add(&cores, in_place[k]);
  }
  return cores;
}

void threads_share_cores(int ranks_sharing_cores) {
  const char *chosen = getenv("OMP_NUM_THREADS");
  if (chosen && *chosen) return;
  const CoreSet cores = threads_usable_cores();
  const int share = (int)fmin(core_count(&cores), machine_cpu_quota()) / ranks_sharing_cores;
  omp_set_num_threads(share > 1 ? share : 1);
}

int threads_find_cores(int count, CoreSet *of_thread) {
  int team = 1;
#pragma omp parallel num_threads(count)
  {
    of_thread[omp_get_thread_num()] = machine_thread_cores();
    if (omp_get_thread_num() == 0) team = omp_get_num_threads();
  }
  return team;
}

TeamRules threads_set_rules(TeamRules rules) {
  const TeamRules before = {omp_get_max_threads(), omp_get_dynamic()};
  omp_set_num_threads(rules.size);
  omp_set_dynamic(rules.is_dynamic);
  return before;
}

void threads_call_others(void (*call)(void *context, int thread), void *context) {
#pragma omp parallel
  if (omp_get_thread_num() > 0) call(context, omp_get_thread_num());
}

int thread_count(void) {
  const int wanted = omp_get_max_threads(), allowed = omp_get_thread_limit();
  return wanted < allowed ? wanted : allowed;
}

int thread_number(void) {
  return omp_get_thread_num();
}

const char *thread_binding(void) {
  switch (omp_get_proc_bind()) {
  case omp_proc_bind_false: return "unbound";
  case omp_proc_bind_true: return "bound";
  case omp_proc_bind_close: return "bound close";
  case omp_proc_bind_spread: return "bound spread";
  default: return "bound to one place";
  }
}
#else
CoreSet threads_usable_cores(void) {
  return machine_thread_cores();
}
int threads_find_cores(int count, CoreSet *of_thread) {
  (void)count;
  of_thread[0] = machine_thread_cores();
  return 1;
}
void threads_share_cores(int ranks_sharing_cores) {
  (void)ranks_sharing_cores;
}
TeamRules threads_set_rules(TeamRules rules) {
  return rules;
}
void threads_call_others(void (*call)(void *context, int thread), void *context) {
  (void)call, (void)context;
}
int thread_count(void) {
  return 1;
}
int thread_number(void) {
  return 0;
}
const char *thread_binding(void) {
  return "unbound";
}
#endif
