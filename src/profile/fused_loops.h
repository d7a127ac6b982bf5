// What the loops of the CPU's fused step are called, and which kernels each holds.
#pragma once

#include "base/recorder.h"

// Its function's name, or how the names of its functions start. Other profilers show the same.
const char *loop_name(FusedLoop loop);

bool loop_holds(FusedLoop loop, Region kernel);

// A loop that holds several kernels cannot time them apart, so they share it by their operation
// counts.
double kernel_share_of_loop(const Cost *costs, FusedLoop loop, Region kernel);

// Its share of the fused blocks' time, by all threads' samples.
double loop_share(const Recorder *recorder, FusedLoop loop);
