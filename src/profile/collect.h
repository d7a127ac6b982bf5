// Brings the ranks' recordings together. Every rank makes each call.
#pragma once

#include "comm/comm.h"
#include "profile/profile.h"
#include "profile/recording.h"
#include "profile/trace.h"

Recorder *recorder_for_ranks(Comm *comm, int threads, bool keeps_events);
// At most what a trace takes on one of so many ranks. In a plan, one stands for them all.
double trace_bytes(Comm *comm, int ranks, int threads);
// From one moment, so that nodes need not agree on the time of day.
void start_clocks(Recorder *recorder, Comm *comm);

// `cells` is of the whole mesh.
Profile collect_profile(const Recorder *recorder, Comm *comm, double cells);

// Only rank 0's has any tracks.
Trace collect_trace(const Recorder *recorder, Comm *comm);
void trace_destroy(Trace *trace);

MemoryUse collect_memory_use(Comm *comm);
