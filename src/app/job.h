// What the user asked for, as every rank knows it.
#pragma once

#include "app/options.h"
#include "base/notes.h"
#include "comm/comm.h"
#include "mesh/decomposition.h"
#include "profile/by_rank.h"
#include "report/expectation.h"
#include "solver/settings.h"

typedef struct {
  double started; // by clock_seconds(), once MPI was up
  Options options;
  const char *deck_path; // on rank 0; NULL there for the built-in deck
  Settings settings;
  Notes notes; // only rank 0's are told
  int ranks, nodes;
  Expectation expectation; // on rank 0
  Decomposition decomposition;
  ByRank idle_ranks; // on rank 0
} Job;

// With the options parsed: rank 0 reads the deck, and every rank gets the settings or the error.
bool job_load(Job *job, Comm *world, Error *error);
void job_destroy(Job *job);

const char *job_deck_name(const Job *job);
// NULL if none is to be written.
const char *job_checkpoint_path(const Job *job);
// Whether the step loop is profiled or traced.
bool job_is_recorded(const Job *job);
