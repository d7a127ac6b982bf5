// The OpenMP runtime, or one thread in a build without it.
#pragma once

#include "base/error.h"
#include "base/machine.h"

// The cores that this rank's threads could be put on.
CoreSet threads_usable_cores(void);

// Unless OMP_NUM_THREADS is set, takes this rank's share of the cores, or of the CPU quota.
void threads_share_cores(int ranks_sharing_cores);

// Starts a team of up to `count` threads, and notes where each may run. Returns how many came.
int threads_find_cores(int count, CoreSet *of_thread);

// Whether a team of `count` could start, which is asked of the system only when it would grow.
bool threads_can_start(int count, Error *error);

// What sets the size of the calling thread's teams.
typedef struct {
  int size;
  bool is_dynamic;
} TeamRules;

// Returns the rules that they replace.
TeamRules threads_set_rules(TeamRules rules);

// Starts a team, in which every thread but the caller makes the call.
void threads_call_others(void (*call)(void *context, int thread), void *context);

int thread_count(void);
int thread_number(void);
const char *thread_binding(void);
