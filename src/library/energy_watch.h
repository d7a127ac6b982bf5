// Warns, once, of a closed box whose energy has drifted. A summary is a pass over the whole mesh,
// so a caller that takes a step or two at a time pays for one only now and then.
//
// Every rank makes each call. A failure is left in the solver's error.
#pragma once

#include "clover.h"
#include "solver/summary.h"
#include "solver/timestep.h"

// Zeroed memory has seen nothing.
typedef struct {
  Summary start;
  bool has_start; // and the caller has changed no field since
  bool has_warned;
  int summaries_taken;
} EnergyWatch;

void watch_before_steps(clover_solver *solver, Goal goal);
void watch_after_steps(clover_solver *solver, Goal goal);

// A summary that the caller has asked for costs nothing more to look at. It may be NULL.
void watch_summary(clover_solver *solver, const Summary *summary);
