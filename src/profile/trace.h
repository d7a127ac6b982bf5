// The events of every rank's tracks, on a common clock.
#pragma once

#include "base/recorder.h"
#include "mesh/tracers.h"

typedef struct {
  int rank;
  int thread; // or −1, for one of a device's tracks:
  DeviceTrack device_track;
  int64_t event_count, events_left_out;
  const TraceEvent *event; // in the order that they ended
} TraceTrack;

// What one of the tracers' phases sent to other ranks.
INLINE size_t bytes_sent_in(const TraceEvent *event) {
  return event->region == REGION_TRACER_EXCHANGE ? event->tracers * sizeof(Traveller) : 0;
}

typedef struct {
  TraceTrack *track;
  int track_count;
  TraceEvent *events;
  int64_t events_left_out;
  double complete_until; // no event that began before this was left out
  double end;            // of the last event that was kept
} Trace;
