// A trace, as a picture or as Chrome trace events.
#pragma once

#include "base/numbers.h"
#include "mesh/box.h"
#include "profile/trace.h"

#include <stdio.h>

// The run that a trace is of.
typedef struct {
  const char *backend, *schedule, *scheme, *arithmetic;
  bool has_one_arithmetic; // the scheme does, so a picture names none
  int cells[AXES], ranks, threads;
  int64_t steps;
  double wall_seconds, peak_bytes;
} TraceCaption;

void write_trace_svg(FILE *stream, const Trace *trace, const TraceCaption *run);
void write_trace_json(FILE *stream, const Trace *trace, const TraceCaption *run);

// As "thread 2" or "GPU stream".
const char *track_name(const TraceTrack *track, char name[VALUE_BYTES]);
