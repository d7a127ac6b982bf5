// An outside profiler, through the C interface of Kokkos Tools. It is told of each region that the
// main thread enters and leaves.
#pragma once

#include "base/recorder.h"
#include "comm/comm.h"

// The library that KOKKOS_TOOLS_LIBS names, or NULL.
const char *outside_tool_path(void);

// These do nothing if no tool is named. A tool may use MPI_COMM_WORLD as it starts and finishes, so
// every rank does both, even one that is idle.
bool outside_tool_start(Comm *world, Error *error);
void outside_tool_attach(Recorder *recorder);
// Most tools write their results now.
void outside_tool_finish(void);
