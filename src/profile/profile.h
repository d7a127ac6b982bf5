// Where the step loop's time went, over all ranks.
#pragma once

#include "base/memory.h"
#include "base/recorder.h"

typedef struct {
  double min, avg, max;
} Spread;

typedef struct {
  int64_t calls; // on the rank with the most
  Spread exclusive, inclusive;
  // Over the threads of all ranks; zero for a region that no team works in.
  Spread thread;
  double thread_deviation;
  double flops, bytes; // of all ranks, in all calls
  double cells;        // likewise, if it covers only part of the mesh
  Spread tracers;      // that a rank took through it, in all calls
  Timing on_device;    // over all ranks
} RegionProfile;

typedef struct {
  RegionProfile region[REGION_COUNT];
  Spread loop[FUSED_LOOPS]; // seconds, as the mean over a rank's threads
  Spread synchronising;     // the host's whole wait for a GPU
  bool is_sampled;          // the kernels' times are shares of the fused step's, found by sampling
  bool has_device;
} Profile;

// Over the ranks.
typedef struct {
  int64_t allocations[SPACE_COUNT][PURPOSE_COUNT]; // the most
  Spread peak[SPACE_COUNT][PURPOSE_COUNT];
  double peak_bytes; // of the largest rank
} MemoryUse;
