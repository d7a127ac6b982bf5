// The Chrome trace event format, which Perfetto opens. Ranks are processes, and tracks threads.
#include "profile/trace_files.h"

#include <inttypes.h>
#include <math.h>

const char *track_name(const TraceTrack *track, char name[VALUE_BYTES]) {
  static const char *const device_names[DEVICE_TRACKS] = {"GPU stream", "copies to GPU",
                                                          "copies from GPU"};
  if (track->thread < 0) return device_names[track->device_track];
  snprintf(name, VALUE_BYTES, "thread %d", track->thread);
  return name;
}

// Every string here is one of our own, so none needs escaping.
static void write_track(FILE *stream, const TraceTrack *track, int number) {
  char name[VALUE_BYTES];
  if (track->thread == 0)
    fprintf(
        stream,
        "{\"ph\":\"M\",\"name\":\"process_name\",\"pid\":%d,\"args\":{\"name\":\"rank %d\"}},\n",
        track->rank + 1, track->rank);
  fprintf(
      stream,
      "{\"ph\":\"M\",\"name\":\"thread_name\",\"pid\":%d,\"tid\":%d,\"args\":{\"name\":\"%s\"}}",
      track->rank + 1, number, track_name(track, name));
  for (int64_t k = 0; k < track->event_count; k++) {
    // Both ends are rounded to a nanosecond, so that events which touch do not come to overlap.
    const TraceEvent *event = &track->event[k];
    const double begin = round(1e9 * event->begin), end = round(1e9 * event->end);
    fprintf(
        stream, ",\n{\"ph\":\"X\",\"name\":\"%s\",\"pid\":%d,\"tid\":%d,\"ts\":%.3f,\"dur\":%.3f",
        region_name(event->region), track->rank + 1, number, begin / 1000, (end - begin) / 1000);
    if (is_tracer_phase(event->region) && track->thread == 0)
      fprintf(stream, ",\"args\":{\"tracers\":%" PRIu32 ",\"bytes_sent\":%zu}", event->tracers,
              bytes_sent_in(event));
    fputc('}', stream);
  }
  if (track->events_left_out > 0)
    fprintf(stream,
            ",\n{\"ph\":\"i\",\"name\":\"%" PRId64
            " later events are left out\",\"pid\":%d,\"tid\":%d,\"ts\":%.3f}",
            track->events_left_out, track->rank + 1, number,
            1e6 * track->event[track->event_count - 1].end);
}

void write_trace_json(FILE *stream, const Trace *trace, const TraceCaption *run) {
  fprintf(stream,
          "{\"otherData\":{\"events_left_out\":%" PRId64
          ",\"peak_bytes\":%.0f,\"scheme\":\"%s\",\"arithmetic\":\"%s\"},\n\"traceEvents\":[\n",
          trace->events_left_out, run->peak_bytes, run->scheme, run->arithmetic);
  for (int k = 0; k < trace->track_count; k++) {
    if (k > 0) fputs(",\n", stream);
    // Numbered after the ranks, because Perfetto takes a thread with a process's number as its own.
    write_track(stream, &trace->track[k], run->ranks + 1 + k);
  }
  fputs("\n]}\n", stream);
}
