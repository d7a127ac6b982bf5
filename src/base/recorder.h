// The one stream of measurements behind the profile and the trace. A NULL Recorder records nothing.
//
// Time is recorded in three ways. The main thread enters and leaves nested regions. Within those, a
// team of threads works and then waits for its last member. A device reports its work later.
#pragma once

#include "base/regions.h"

#include <stdbool.h>
#include <stdint.h>

BEGIN_C_LINKAGE

typedef struct {
  double begin, end; // seconds since the recorder was made
  Region region;
} Event;

// As a trace keeps it.
typedef struct {
  double begin, end;
  Region region;
  uint32_t tracers; // that went through it, if it is one of their phases
} TraceEvent;

typedef struct {
  int64_t calls;
  double seconds, shortest, longest;
} Timing;

// A device's tracks come after the threads'.
typedef enum { TRACK_STREAM, TRACK_UPLOADS, TRACK_DOWNLOADS, DEVICE_TRACKS } DeviceTrack;

// Only one thread writes to it.
typedef struct {
  Timing work[REGION_COUNT];
  double sampled[FUSED_LOOPS]; // seconds in the fused loops of the steps that were sampled
  TraceEvent *event;
  int64_t event_count, events_left_out;
  char apart[128];
} Track;

enum { DEEPEST_NESTING = 8 };

typedef struct {
  double (*clock)(void);
  double started;
  int threads;
  int64_t events_per_track; // 0 without a trace
  Track *track;
  const Cost *cost; // of each region

  Timing own[REGION_COUNT]; // the main thread's exclusive time
  double bytes[REGION_COUNT];
  double cells[REGION_COUNT];    // in all its calls, of a kernel that covers only part of the mesh
  int64_t tracers[REGION_COUNT]; // that have been through each of their phases
  struct {
    Region region;
    double begin, in_children;
  } open[DEEPEST_NESTING];
  int depth;

  // These tell of each region that opens, or with NULL that one closes: the first a GPU's own
  // profiler, and the second a tool that the user has loaded. Either may be NULL.
  void (*annotate)(const char *name), (*annotate_for_tool)(const char *name);
} Recorder;

double recorder_now(const Recorder *recorder);

// On the main thread.
void region_enter(Recorder *recorder, Region region);
// Outside profilers hear of it by the name of `known_as`.
void region_enter_as(Recorder *recorder, Region region, Region known_as);
void region_leave(Recorder *recorder);
// Leaves a phase that so many tracers went through.
void region_leave_counting(Recorder *recorder, int64_t tracers);
void region_moved_bytes(Recorder *recorder, Region region, double bytes);
void region_covered_cells(Recorder *recorder, Region region, int64_t cells);
void record_device_work(Recorder *recorder, DeviceTrack track, Event event);

// On any thread of a team, with its own number.
void record_work(Recorder *recorder, int thread, Event event);
// Only a trace needs this: the profile finds the waiting as what is left of a REGION_TEAM.
void record_wait(Recorder *recorder, int thread, double begin, double end);
// One call of a fused loop, on so many values, in a sampled step.
void record_sample(Track *track, FusedLoop loop, int64_t values, double seconds);

END_C_LINKAGE
