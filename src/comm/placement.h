// Whether every thread of the run can have a core to itself.
#pragma once

#include "comm/comm.h"

typedef struct {
  bool is_oversubscribed; // on some node, threads share a core or outnumber the CPU quota
  int bound_ranks;        // those that may use fewer cores than their launcher could
  // Empty unless threads share cores while others stay idle, or the quota throttles them. Merely
  // asking for more threads than there are cores is no mistake.
  char warning[MESSAGE_BYTES];
} ThreadPlacement;

// Every rank calls it, with its own number of threads, and all get the same answer.
ThreadPlacement check_placement(Comm *comm, int threads);
