// Times the threads of an OpenMP team.
#pragma once

#include "base/recorder.h"

// Goes before a parallel region, so that starting and ending its team counts as waiting.
#define WITH_TEAM(patch, region)                                                                   \
  for (int once_ = (region_enter_as((patch)->recorder, REGION_TEAM, region), 1); once_;            \
       once_ = 0, region_leave((patch)->recorder))

// The body of a parallel region, or a part of it. Every thread of the team must come through. When
// it is traced it ends with a barrier, so its loops should be `nowait`.
#define TEAMWORK(patch, region)                                                                    \
  for (const double begin_ = recorder_now((patch)->recorder), *pending_ = &begin_; pending_;       \
       pending_ = NULL, finish_teamwork((patch)->recorder, region, begin_))

void finish_teamwork(Recorder *recorder, Region region, double begin);

// For a thread that has recorded its own work.
void wait_for_team(Recorder *recorder);
