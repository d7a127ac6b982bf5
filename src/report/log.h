// clover.out, and its echo on standard output. Benchmark harnesses parse these lines, so their
// words and order are those of CloverLeaf 1.3. Only the Log of rank 0 has any streams.
#pragma once

#include "mesh/dt_limit.h"
#include "report/run_report.h"

#include <stdio.h>

// What the echo shows between the header and the ending.
typedef enum { ECHO_NOTHING, ECHO_STEPS, ECHO_PROGRESS } EchoStyle;

typedef struct {
  FILE *file, *echo;
  EchoStyle style;
} Log;

void log_header(const Log *log, const RunReport *report);

// `limit` is in global indices, and `time` is at the step's start.
void log_step(const Log *log, int step, double time, DtLimit limit, const Mesh *mesh);
void log_step_times(const Log *log, double wall_seconds, double average_per_cell,
                    double latest_per_cell);
// For a warning that arises during the run. Standard error gets it too.
void log_note(const Log *log, NoteKind kind, const char *text);
void log_summary(const Log *log, const Summary *summary);
void log_ending(const Log *log, const RunReport *report, const Ending *ending);

// Warnings and notices, as standard error gets them.
void print_notes(FILE *stream, const Notes *notes);
void print_build(FILE *stream, const Build *build);
