// All that the log and the report tell about a run.
#pragma once

#include "base/error.h"
#include "base/memory.h"
#include "base/notes.h"
#include "profile/energy.h"
#include "profile/profile.h"
#include "report/copies.h"
#include "report/verdict.h"
#include "solver/settings.h"
#include "solver/summary.h"

#include <string.h>

typedef struct {
  const char *version, *compiler, *flags;
  const char *commit;                                           // NULL if it is not known
  const char *mpi, *openmp, *cuda, *hip, *offload, *hdf5, *png; // NULL for a part that is left out
  bool is_exact; // false if the user's flags rule the rounding of the plain loops
} Build;

// How and where the run is carried out.
typedef struct {
  const char *deck, *backend, *schedule, *arithmetic;
  const char *restart;                // the checkpoint that the run resumes, or NULL
  const char *label, *job, *expected; // each may be NULL
  char host[HOST_NAME_BYTES], started[32];
  int nodes, warmup;
  double halo_share; // of the largest rank
  const char *device, *binding, *vectors;
  const char *halo_path; // how messages leave a device; NULL where none do
  int vector_width, threads;
  bool is_oversubscribed; // somewhere there are more threads than cores
  int ranks, parts[AXES];
  double needed_bytes, field_bytes, tracer_bytes; // of the largest rank
  Build build;
} Setup;

INLINE Rounding rounding_of(const Setup *setup) {
  if (!setup->build.is_exact) return COMPILERS_ROUNDING;
  return strcmp(setup->arithmetic, "fast") == 0 ? FAST_ROUNDING : EXACT_ROUNDING;
}

// With those of a Status, these are the program's exit codes.
enum { EXIT_MISSED_ANSWER = 1, EXIT_SIGNALLED = 5 };

// How a run ended. The message is empty if it was with exit code 0.
typedef struct {
  int exit_code;
  char message[MESSAGE_BYTES];
} Ending;

typedef struct {
  Setup setup;
  const Settings *settings;
  Notes *notes;
  Summary *summary;
  int summary_count;
  int last_step;
  bool has_final; // the last summary, and the digest, are of the state that the run ended with
  uint64_t digest;
  TracerCensus tracers;
  double setup_seconds, wall_seconds, first_step_overhead;
  double figure_of_merit; // cell-steps a second after the warm-up; 0 if no step was left
  Energy energy;
  Verdict test;
  Copies copies;
  RankAccount own_account; // each rank's
  ByRank by_rank;
  MemoryUse memory;
  Profile *profile; // NULL unless the run was recorded
} RunReport;

INLINE bool shows_profile(const RunReport *report) {
  return report->settings->profiler_on && report->profile &&
         report->profile->region[REGION_STEP].calls > 0;
}
