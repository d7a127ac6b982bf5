#include "profile/recording.h"

#include "base/fatal.h"

Recorder *recorder_create(double (*clock)(void), int threads, int64_t events_per_track) {
  Recorder *recorder = memory_new(1, sizeof *recorder);
  *recorder = (Recorder){.clock = clock, .threads = threads, .events_per_track = events_per_track};
  recorder->track = memory_new((size_t)threads + DEVICE_TRACKS, sizeof(Track));
  for (int k = 0; k < threads + DEVICE_TRACKS; k++)
    recorder->track[k].event = memory_new((size_t)events_per_track, sizeof(TraceEvent));
  recorder->started = clock();
  return recorder;
}

void recorder_destroy(Recorder *recorder) {
  if (!recorder) return;
  for (int k = 0; k < recorder->threads + DEVICE_TRACKS; k++)
    memory_delete(recorder->track[k].event);
  memory_delete(recorder->track);
  memory_delete(recorder);
}
