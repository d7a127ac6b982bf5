// What the callers of the installed library share. `CALLER CASE ANSWERS` runs one case, and is
// silent if it passes.
#pragma once

#include <clover.h>
#include <math.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition, __LINE__)

enum { MOST_VALUES = 4096, MOST_TEXT = 4096 };

static const char *answers;
static MPI_Comm world;
static int rank;

// The other ranks would wait for ever for one that only returned.
static inline void check(int holds, const char *condition, int line) {
  if (holds) return;
  fprintf(stderr, "rank %d, line %d: %s\n", rank, line, condition);
  MPI_Abort(MPI_COMM_WORLD, 1);
  abort();
}

// The text lasts until the next call.
static inline const char *answer_file(const char *name, const char *ending) {
  static char text[MOST_TEXT];
  snprintf(text, sizeof text, "%s/%s.%s", answers, name, ending);
  FILE *file = fopen(text, "r");
  CHECK(file != NULL);
  text[fread(text, 1, sizeof text - 1, file)] = '\0';
  fclose(file);
  return text;
}

static inline const char *known(const char *name, const char *key) {
  const char *found = strstr(answer_file(name, "summary"), key);
  CHECK(found != NULL);
  return found + strlen(key);
}

static inline clover_solver *create_with(const char *name, clover_options options) {
  clover_solver *solver;
  CHECK(clover_create(answer_file(name, "in"), &options, &solver) == CLOVER_OK);
  return solver;
}

static inline clover_solver *create(const char *name) {
  return create_with(name, (clover_options){.communicator = &world});
}

static inline void finish(clover_solver *solver) {
  while (!clover_is_finished(solver)) CHECK(clover_step(solver) == CLOVER_OK);
}

static inline uint64_t digest_of(clover_solver *solver) {
  uint64_t digest;
  CHECK(clover_get_digest(solver, &digest) == CLOVER_OK);
  return digest;
}

static inline void expect_known_answer(clover_solver *solver, const char *name) {
  finish(solver);
  clover_summary summary;
  CHECK(clover_get_summary(solver, &summary) == CLOVER_OK);
  CHECK(digest_of(solver) == strtoull(known(name, "digest"), NULL, 16));
  CHECK(summary.step == strtol(known(name, "step"), NULL, 10));
  CHECK(summary.time == strtod(known(name, "time"), NULL));
  CHECK(fabs(summary.kinetic_energy / strtod(known(name, "kinetic_energy"), NULL) - 1) < 1e-9);
  CHECK(strcmp(clover_error(solver), "") == 0);
  clover_destroy(solver);
}

static inline int says(const clover_solver *solver, const char *text) {
  return strstr(clover_error(solver), text) != NULL;
}

static inline int count_of(clover_extent part) {
  CHECK(part.columns * part.rows <= MOST_VALUES);
  return part.columns * part.rows;
}

static inline void expect_lasting(clover_solver *solver, clover_status status, const char *cause) {
  clover_summary summary;
  uint64_t digest;
  double values[MOST_VALUES] = {0};
  CHECK(clover_is_finished(solver));
  CHECK(clover_step(solver) == status);
  CHECK(clover_get_summary(solver, &summary) == status);
  CHECK(clover_get_digest(solver, &digest) == status);
  const int is_readable = status == CLOVER_BREAKDOWN;
  CHECK(clover_get_field(solver, CLOVER_ENERGY, values) == (is_readable ? CLOVER_OK : status));
  CHECK(clover_run(solver) == status && clover_save(solver, "never.h5") == status);
  CHECK(clover_set_field(solver, CLOVER_ENERGY, values) == status);
  const int count = count_of(clover_get_extent(solver, CLOVER_ENERGY));
  CHECK(is_readable ? count > 0 || rank > 0 : count == 0);
  CHECK(says(solver, cause));
  clover_destroy(solver);
}

#define GAS "*clover\nstate 1 density=1 energy=1\n"

typedef struct {
  const char *name;
  void (*run)(void);
} Case;

#define CASE(name)                                                                                 \
  { #name, name }

// The cases end at a NULL name.
static inline int run_case(const Case *cases, int argc, char **argv) {
  int provided, has_ended;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &provided);
  world = MPI_COMM_WORLD;
  MPI_Comm_rank(world, &rank);
  CHECK(argc == 3);
  answers = argv[2];
  while (cases->name && strcmp(cases->name, argv[1]) != 0) cases++;
  CHECK(cases->name != NULL);
  cases->run();
  MPI_Finalized(&has_ended);
  return has_ended ? 0 : MPI_Finalize();
}
