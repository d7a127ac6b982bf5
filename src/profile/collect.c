#include "profile/collect.h"

#include "base/clock.h"
#include "base/fatal.h"
#include "comm/world.h"
#include "profile/accounts.h"
#include "profile/costs.h"
#include "profile/fused_loops.h"

#include <math.h>
#include <string.h>

// Rank 0 must hold them all at the end.
enum { MAX_EVENTS = 4000000, MAX_EVENTS_PER_TRACK = 50000 };

static int64_t count_tracks(Comm *comm, int threads) {
  int64_t tracks = threads + DEVICE_TRACKS;
  comm_sum(comm, &tracks, 1);
  return tracks;
}

static int64_t events_per_track(int64_t tracks) {
  const int64_t share = MAX_EVENTS / tracks + 1;
  return share < MAX_EVENTS_PER_TRACK ? share : MAX_EVENTS_PER_TRACK;
}

Recorder *recorder_for_ranks(Comm *comm, int threads, bool keeps_events) {
  const int64_t events = events_per_track(count_tracks(comm, threads));
  return recorder_create(clock_seconds, threads, keeps_events ? events : 0);
}

// Each rank copies its own events to send them, and rank 0 gets them all.
double trace_bytes(Comm *comm, int ranks, int threads) {
  const int64_t all = count_tracks(comm, threads) * (int64_t)(ranks / comm_place(comm).size),
                own = threads + DEVICE_TRACKS;
  const int64_t held = 2 * own + (comm_place(comm).rank == 0 ? all : 0);
  return (double)(held * events_per_track(all)) * sizeof(TraceEvent);
}

void start_clocks(Recorder *recorder, Comm *comm) {
  comm_combine(comm, 0, BY_SUM); // as a barrier
  recorder->started = recorder->clock();
}

static Spread spread_over_ranks(Comm *comm, double value) {
  const double total = comm_combine(comm, value, BY_SUM);
  return (Spread){comm_combine(comm, value, BY_MIN), total / comm_place(comm).size,
                  comm_combine(comm, value, BY_MAX)};
}

static RegionProfile collect_region(const Account *own, Comm *comm, double threads) {
  RegionProfile row = {.calls = own->calls};
  comm_max(comm, &row.calls, 1);
  if (row.calls == 0) return row;
  row.exclusive = spread_over_ranks(comm, own->exclusive);
  row.inclusive = spread_over_ranks(comm, own->inclusive);

  row.thread.min = comm_combine(comm, own->least_thread, BY_MIN);
  row.thread.avg = comm_combine(comm, own->thread_sum, BY_SUM) / threads;
  row.thread.max = comm_combine(comm, own->most_thread, BY_MAX);
  const double mean_square = comm_combine(comm, own->thread_sum_of_squares, BY_SUM) / threads;
  row.thread_deviation = sqrt(fmax(mean_square - row.thread.avg * row.thread.avg, 0));

  row.on_device = own->on_device;
  comm_sum(comm, &row.on_device.calls, 1);
  row.on_device.seconds = comm_combine(comm, own->on_device.seconds, BY_SUM);
  row.on_device.shortest =
      comm_combine(comm, own->on_device.calls ? own->on_device.shortest : INFINITY, BY_MIN);
  row.on_device.longest = comm_combine(comm, own->on_device.longest, BY_MAX);
  return row;
}

Profile collect_profile(const Recorder *recorder, Comm *comm, double cells) {
  Account account[REGION_COUNT];
  settle_accounts(recorder, account);
  const double threads = comm_combine(comm, recorder->threads, BY_SUM);
  Profile profile = {.synchronising =
                         spread_over_ranks(comm, recorder->own[REGION_SYNCHRONISE].seconds)};
  for (Region region = 0; region < REGION_COUNT; region++) {
    profile.region[region] = collect_region(&account[region], comm, threads);
    profile.region[region].bytes = comm_combine(comm, recorder->bytes[region], BY_SUM);
    profile.region[region].cells = comm_combine(comm, recorder->cells[region], BY_SUM);
    if (is_tracer_phase(region) && profile.region[region].calls > 0)
      profile.region[region].tracers = spread_over_ranks(comm, (double)recorder->tracers[region]);
    profile.has_device |= profile.region[region].on_device.calls > 0;
  }
  double in_blocks = 0;
  for (int thread = 0; thread < recorder->threads; thread++) {
    const Timing *blocks = &recorder->track[thread].work[REGION_FUSED_BLOCK];
    profile.is_sampled |= blocks->calls > 0;
    in_blocks += blocks->seconds / recorder->threads;
  }
  for (FusedLoop loop = 0; loop < FUSED_LOOPS; loop++)
    profile.loop[loop] = spread_over_ranks(comm, in_blocks * loop_share(recorder, loop));
  add_costs(&profile, recorder->cost, cells, comm_place(comm).size);
  return profile;
}

static Trace own_trace(const Recorder *recorder, int rank, size_t *event_count) {
  const int tracks = recorder->threads + DEVICE_TRACKS;
  Trace trace = {.track = memory_new((size_t)tracks, sizeof(TraceTrack))};
  for (int k = 0; k < tracks; k++) {
    const Track *track = &recorder->track[k];
    const bool is_thread = k < recorder->threads;
    if (track->event_count == 0 && !is_thread) continue;
    trace.track[trace.track_count++] = (TraceTrack){rank,
                                                    is_thread ? k : -1,
                                                    is_thread ? 0 : k - recorder->threads,
                                                    track->event_count,
                                                    track->events_left_out,
                                                    NULL};
    trace.events =
        memory_resize(trace.events, *event_count + (size_t)track->event_count, sizeof(TraceEvent));
    memcpy(trace.events + *event_count, track->event,
           (size_t)track->event_count * sizeof(TraceEvent));
    *event_count += (size_t)track->event_count;
  }
  return trace;
}

Trace collect_trace(const Recorder *recorder, Comm *comm) {
  size_t event_count = 0, bytes;
  Trace own = own_trace(recorder, comm_place(comm).rank, &event_count);
  Trace trace = {.events = comm_gather(comm, own.events, event_count * sizeof(TraceEvent), &bytes),
                 .complete_until = INFINITY};
  trace.track = comm_gather(comm, own.track, (size_t)own.track_count * sizeof(TraceTrack), &bytes);
  trace.track_count = (int)(bytes / sizeof(TraceTrack));
  trace_destroy(&own);

  const TraceEvent *next = trace.events;
  for (int k = 0; k < trace.track_count; k++) {
    TraceTrack *track = &trace.track[k];
    track->event = next;
    next += track->event_count;
    const double end = track->event_count ? next[-1].end : 0;
    trace.end = fmax(trace.end, end);
    trace.events_left_out += track->events_left_out;
    if (track->events_left_out > 0) trace.complete_until = fmin(trace.complete_until, end);
  }
  trace.complete_until = fmin(trace.complete_until, trace.end);
  return trace;
}

void trace_destroy(Trace *trace) {
  memory_delete(trace->track);
  memory_delete(trace->events);
}

MemoryUse collect_memory_use(Comm *comm) {
  const MemoryTable own = memory_table();
  MemoryUse use = {.peak_bytes = comm_combine(comm, (double)own.peak_bytes, BY_MAX)};
  for (Space space = 0; space < SPACE_COUNT; space++) {
    for (Purpose purpose = 0; purpose < PURPOSE_COUNT; purpose++) {
      use.allocations[space][purpose] = own.of[space][purpose].allocations;
      comm_max(comm, &use.allocations[space][purpose], 1);
      if (use.allocations[space][purpose] > 0)
        use.peak[space][purpose] =
            spread_over_ranks(comm, (double)own.of[space][purpose].peak_bytes);
    }
  }
  return use;
}
