// What the library borrows from its host for the length of a call: the calling thread's locale,
// OpenMP's settings, and the floating-point environment of every thread that computes.
#pragma once

#include "base/threads.h"

#include <fenv.h>
#include <locale.h>

typedef struct {
  int size;         // 0 if nothing will be computed
  fenv_t *of_hosts; // room for each thread's
} Team;

typedef struct {
  locale_t ours, hosts;
  fenv_t arithmetic;
  Team team;
  TeamRules rules;
} Visit;

// The visit is to be ended even if this fails.
Visit begin_visit(Team team, Error *error);
void end_visit(const Visit *visit);
