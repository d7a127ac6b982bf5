// A caller with ways of its own, which the library must neither heed nor change.
#include "checks.h"

#include <fenv.h>
#include <locale.h>
#include <omp.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void decimal_comma(void) {
  CHECK(setlocale(LC_ALL, "de_DE") != NULL);
  clover_solver *solver = create("walls");
  CHECK(clover_advance_to(solver, -1.5) == CLOVER_REFUSED && says(solver, "-1.5"));
  CHECK(clover_save(solver, "c.h5") == CLOVER_OK);
  finish(solver);
  CHECK(strtod("1,5", NULL) == 1.5);
  setlocale(LC_ALL, "C");
  expect_known_answer(solver, "walls");
}

static void rounding_and_traps(void) {
  const int traps = FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW;
  const char *const schedules[] = {"fused", "per-kernel"};
  for (int k = 0; k < 2; k++) {
    int own_traps = 0;
#pragma omp parallel reduction(| : own_traps)
    {
      fesetround(FE_UPWARD);
      feclearexcept(FE_ALL_EXCEPT);
      feenableexcept(traps);
      own_traps = fegetexcept(); // some CPUs cannot trap
    }
    clover_solver *solver = create_with("cold", (clover_options){.schedule = schedules[k]});
    finish(solver);
    const double place = clover_x(solver, CLOVER_DENSITY, 7);
    CHECK(!fetestexcept(FE_ALL_EXCEPT));
#pragma omp parallel
    {
      CHECK(fegetround() == FE_UPWARD && fegetexcept() == own_traps);
      fesetenv(FE_DFL_ENV);
    }
    CHECK(place == clover_x(solver, CLOVER_DENSITY, 7));
    expect_known_answer(solver, "cold");
  }
}

static void changing_threads(void) {
  clover_solver *solver = create("wide");
  omp_set_dynamic(1);
  for (int threads = 1; threads < 5; threads++) {
    omp_set_num_threads(threads);
    CHECK(clover_step(solver) == CLOVER_OK);
    CHECK(omp_get_max_threads() == threads && omp_get_dynamic());
  }
#pragma omp parallel num_threads(2)
#pragma omp master
  CHECK(clover_step(solver) == CLOVER_OK);
  expect_known_answer(solver, "wide");
}

static void *use_every_part(void *unused) {
  const clover_options ways[] = {
      {.schedule = "fused"}, {.schedule = "per-kernel"}, {.backend = "loops"}};
  for (size_t k = 0; k < sizeof ways / sizeof *ways; k++) {
    clover_solver *solver = create_with("undershoot", ways[k]);
    CHECK(clover_save(solver, "c.h5") == CLOVER_OK && clover_restore(solver, "c.h5") == CLOVER_OK);
    expect_known_answer(solver, "undershoot");
  }
  return unused;
}

static void small_stacks(void) {
  const char *kibibytes = getenv("OMP_STACKSIZE");
  CHECK(kibibytes != NULL);
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, strtoul(kibibytes, NULL, 10) * 1024);
  CHECK(pthread_create(&thread, &attributes, use_every_part, NULL) == 0);
  pthread_join(thread, NULL);
}

static atomic_int saves, stop_saving;

static void *keep_saving(void *unused) {
  clover_solver *solver = create_with("walls", (clover_options){0});
  for (; !stop_saving; saves++) {
    CHECK(clover_save(solver, "c.h5") == CLOVER_OK);
    usleep(100);
  }
  clover_destroy(solver);
  return unused;
}

static void forking_while_a_thread_saves(void) {
  pthread_t thread;
  CHECK(pthread_create(&thread, NULL, keep_saving, NULL) == 0);
  for (int k = 0; k < 8; k++) {
    while (saves <= k) usleep(1000);
    const pid_t child = fork();
    if (child == 0) {
      alarm(60);
      _exit(clover_save(create_with("tube_x", (clover_options){0}), "child.h5"));
    }
    int status;
    CHECK(waitpid(child, &status, 0) == child && status == 0);
  }
  stop_saving = 1;
  pthread_join(thread, NULL);
}

// Returns the limit before.
static rlim_t set_limit(int resource, rlim_t value) {
  struct rlimit limit;
  getrlimit(resource, &limit);
  CHECK(setrlimit(resource, &(struct rlimit){value, limit.rlim_max}) == 0);
  return limit.rlim_cur;
}

static void no_room_for_threads(void) {
  clover_solver *solver;
  omp_set_num_threads(1000);
  set_limit(RLIMIT_AS, (rlim_t)8 << 30);
  CHECK(clover_create(GAS, NULL, &solver) == CLOVER_SYSTEM);
  expect_lasting(solver, CLOVER_SYSTEM, "cannot start 1000 threads");
  omp_set_num_threads(2);
  expect_known_answer(create("walls"), "walls");
}

static void no_room_for_a_file(void) {
  clover_solver *solver = create("walls");
  signal(SIGXFSZ, SIG_IGN);
  const rlim_t before = set_limit(RLIMIT_FSIZE, 100);
  CHECK(clover_save(solver, "c.h5") == CLOVER_REFUSED && says(solver, "too large"));
  set_limit(RLIMIT_FSIZE, before);
  CHECK(access("c.h5", F_OK) != 0 && clover_save(solver, "c.h5") == CLOVER_OK);
  expect_known_answer(solver, "walls");
}

static void different_decks(void) {
  const char *const others[] = {GAS "x_cells=11", GAS "end_step=3",
                                GAS "state 2 density=2 energy=1 geometry=point"};
  clover_options options = {.communicator = &world};
  clover_solver *solver;
  for (int k = 0; k < 3; k++) {
    CHECK(clover_create(rank == 0 ? GAS : others[k], &options, &solver) == CLOVER_REFUSED);
    expect_lasting(solver, CLOVER_REFUSED, "different decks");
  }
  CHECK(clover_create(rank == 0 ? GAS : GAS "! a comment", &options, &solver) == CLOVER_OK);
  clover_destroy(solver);
  options.schedule = rank == 0 ? "fused" : "per-kernel";
  CHECK(clover_create(answer_file("walls", "in"), &options, &solver) == CLOVER_REFUSED);
  expect_lasting(solver, CLOVER_REFUSED, "different schedules");
}

static void after_finalize(void) {
  clover_solver *solver = create("walls"), *alone = create_with("walls", (clover_options){0});
  CHECK(clover_save(solver, "c.h5") == CLOVER_OK);
  MPI_Finalize();
  CHECK(clover_step(solver) == CLOVER_SYSTEM);
  expect_lasting(solver, CLOVER_SYSTEM, "MPI_Finalize");
  CHECK(clover_create(GAS, &(clover_options){.communicator = &world}, &solver) == CLOVER_REFUSED);
  expect_lasting(solver, CLOVER_REFUSED, "MPI_Finalize");
  CHECK(clover_restore(alone, "c.h5") == CLOVER_OK);
  expect_known_answer(alone, "walls");
}

// With each number left, under each handler, the library works or says why not.
static void few_communicators(void) {
  static MPI_Comm held[1 << 17];
  int count = 0, made = 0, saved = 0;
  MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
  while (count < 1 << 17 && MPI_Comm_dup(MPI_COMM_SELF, &held[count]) == MPI_SUCCESS) count++;
  for (int left = 0; left < 32; left++, MPI_Comm_free(&held[--count])) {
    MPI_Errhandler own = left % 2 ? MPI_ERRORS_ARE_FATAL : MPI_ERRORS_RETURN, found;
    MPI_Comm_set_errhandler(world, own);
    clover_solver *solver;
    if (clover_create(answer_file("walls", "in"), &(clover_options){.communicator = &world},
                      &solver)) {
      expect_lasting(solver, CLOVER_SYSTEM, "communicator");
    } else {
      made++;
      CHECK(count_of(clover_get_extent(solver, CLOVER_DENSITY)) < 37 * 29);
      if (clover_save(solver, "c.h5") == CLOVER_OK)
        saved++;
      else
        CHECK(says(solver, "communicator"));
      clover_destroy(solver);
    }
    MPI_Comm_get_errhandler(world, &found);
    CHECK(found == own);
  }
  CHECK(0 < saved && saved < made && made < 32);
}

static const Case cases[] = {
    CASE(decimal_comma),
    CASE(rounding_and_traps),
    CASE(changing_threads),
    CASE(small_stacks),
    CASE(no_room_for_threads),
    CASE(no_room_for_a_file),
    CASE(different_decks),
    CASE(after_finalize),
    CASE(few_communicators),
    CASE(forking_while_a_thread_saves),
    {0},
};

int main(int argc, char **argv) {
  return run_case(cases, argc, argv);
}
