// The one driver of time steps, for the program and the library. Every rank makes each call. One
// that fails leaves the same error on them all, and a state that is not fit to go on from.
#pragma once

#include "solver/solver.h"

// How far to go. Only the deck's end heeds end_time and end_step.
typedef struct {
  enum { GOAL_DECKS_END, GOAL_ONE_STEP, GOAL_TIME } kind;
  double time; // for GOAL_TIME, whose last step is shortened to land on it
} Goal;

// The owner's part in the steps. Each function may be NULL.
typedef struct {
  void *context;
  // With the step's dt, the control that sets it, and the most limiting cell.
  void (*before_step)(void *context, DtLimit dt);
  // Returns whether to go on, and the same on every rank.
  bool (*after_step)(void *context);
  // Asked within each step. Nonzero on any rank ends the steps on all, with no reduction of its
  // own, and the solver's `agreed_request` is then the highest answer.
  int (*stop_request)(void *context);
  void (*warn)(void *context, const char *text);
} Watcher;

// Checks a state that has been set, and finds its CFL limit. solver_drive() does so if need be.
bool solver_start(Solver *solver, const Watcher *watcher);

// Steps until the goal is reached, or the watcher says to stop.
bool solver_drive(Solver *solver, Goal goal, const Watcher *watcher);

// Whether the deck's end_time or end_step has been reached. A run takes at least one step.
bool solver_is_finished(const Solver *solver);
