#include "host/team.h"

#include "base/threads.h"

void wait_for_team(Recorder *recorder) {
  if (!recorder || recorder->events_per_track == 0) return;
  const double idle = recorder_now(recorder);
#pragma omp barrier
  record_wait(recorder, thread_number(), idle, recorder_now(recorder));
}

void finish_teamwork(Recorder *recorder, Region region, double begin) {
  if (!recorder) return;
  record_work(recorder, thread_number(), (Event){begin, recorder_now(recorder), region});
  wait_for_team(recorder);
}
