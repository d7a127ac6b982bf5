#include "base/recorder.h"

#include <assert.h>
#include <math.h>
#include <stddef.h>

double recorder_now(const Recorder *recorder) {
  return recorder ? recorder->clock() - recorder->started : 0;
}

static void add_timing(Timing *timing, double seconds) {
  if (timing->calls == 0 || seconds < timing->shortest) timing->shortest = seconds;
  if (seconds > timing->longest) timing->longest = seconds;
  timing->seconds += seconds;
  timing->calls++;
}

static void add_event(const Recorder *recorder, Track *track, Event event, int64_t tracers) {
  if (track->event_count < recorder->events_per_track)
    track->event[track->event_count++] = (TraceEvent){event.begin, event.end, event.region,
                                                      (uint32_t)fmin((double)tracers, UINT32_MAX)};
  else
    track->events_left_out++;
}

static void annotate(const Recorder *recorder, const char *name) {
  if (recorder->annotate) recorder->annotate(name);
  if (recorder->annotate_for_tool) recorder->annotate_for_tool(name);
}

void region_enter(Recorder *recorder, Region region) {
  region_enter_as(recorder, region, region);
}

void region_enter_as(Recorder *recorder, Region region, Region known_as) {
  if (!recorder) return;
  assert(recorder->depth < DEEPEST_NESTING);
  annotate(recorder, region_name(known_as));
  recorder->open[recorder->depth].region = region;
  recorder->open[recorder->depth].in_children = 0;
  recorder->open[recorder->depth++].begin = recorder_now(recorder);
}

void region_leave(Recorder *recorder) {
  region_leave_counting(recorder, 0);
}

void region_leave_counting(Recorder *recorder, int64_t tracers) {
  if (!recorder) return;
  assert(recorder->depth > 0);
  const int depth = --recorder->depth;
  const Event event = {recorder->open[depth].begin, recorder_now(recorder),
                       recorder->open[depth].region};
  add_timing(&recorder->own[event.region],
             event.end - event.begin - recorder->open[depth].in_children);
  if (depth > 0) recorder->open[depth - 1].in_children += event.end - event.begin;
  recorder->tracers[event.region] += tracers;
  add_event(recorder, &recorder->track[0], event, tracers);
  annotate(recorder, NULL);
}

void region_moved_bytes(Recorder *recorder, Region region, double bytes) {
  if (recorder) recorder->bytes[region] += bytes;
}

void record_work(Recorder *recorder, int thread, Event event) {
  if (!recorder) return;
  add_timing(&recorder->track[thread].work[event.region], event.end - event.begin);
  add_event(recorder, &recorder->track[thread], event, 0);
}

void region_covered_cells(Recorder *recorder, Region region, int64_t cells) {
  if (recorder) recorder->cells[region] += (double)cells;
}

void record_device_work(Recorder *recorder, DeviceTrack track, Event event) {
  if (recorder) record_work(recorder, recorder->threads + (int)track, event);
}

void record_wait(Recorder *recorder, int thread, double begin, double end) {
  add_event(recorder, &recorder->track[thread], (Event){begin, end, REGION_BARRIER}, 0);
}

// No loop is nearly this slow. A call that took longer lost its core, and that one pause would
// otherwise outweigh all the other samples.
static const double SLOWEST_VALUE_SECONDS = 1e-6;

void record_sample(Track *track, FusedLoop loop, int64_t values, double seconds) {
  track->sampled[loop] += fmin(seconds, (double)values * SLOWEST_VALUE_SECONDS);
}
