// The tracers as CSV: a line `id,x,y`, and then one for each tracer, by id.
#pragma once

#include "comm/comm.h"
#include "solver/settings.h"

#include <stdio.h>

#define TRACER_DUMP_HEAD "id,x,y\n"

// What dumping takes on rank 0, besides the tracers themselves.
double tracer_dump_bytes(const Settings *settings);

// Every rank calls it, with its tracers in host memory. It uses a spare column. Rank 0 has the
// stream, and holds one batch of ids at a time.
void dump_tracers(FILE *stream, const TracerColumns *tracers, const Settings *settings, Comm *comm);
