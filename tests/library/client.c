// A caller that drives the library.
#include "checks.h"

static void two_solvers(void) {
  const char *names[] = {"walls", "impact", "overlap"};
  clover_solver *solvers[] = {
      create(names[0]), create(names[1]),
      create_with(names[2], (clover_options){.communicator = &world, .backend = "loops"})};
  for (int running = 1; running;) {
    running = 0;
    for (int k = 0; k < 3; k++) {
      if (clover_is_finished(solvers[k])) continue;
      CHECK(clover_step(solvers[k]) == CLOVER_OK);
      running = 1;
    }
  }
  for (int k = 0; k < 3; k++) expect_known_answer(solvers[k], names[k]);
}

static void sub_communicators(void) {
  MPI_Comm half;
  MPI_Comm_split(world, rank % 2, rank, &half);
  const char *name = rank % 2 ? "impact" : "walls";
  clover_solver *solver = create_with(name, (clover_options){.communicator = &half});
  if (rank % 2 == 0) CHECK(count_of(clover_get_extent(solver, CLOVER_DENSITY)) < 37 * 29);
  expect_known_answer(solver, name);
  MPI_Comm_free(&half);
}

static void idle_ranks(void) {
  clover_solver *solver = create("tube_x");
  double values[MOST_VALUES], *own = rank == 0 ? values : NULL;
  CHECK(count_of(clover_get_extent(solver, CLOVER_DENSITY)) == (rank == 0 ? 10 * 2 : 0));
  CHECK(clover_get_field(solver, CLOVER_DENSITY, own) == CLOVER_OK);
  CHECK(clover_set_field(solver, CLOVER_DENSITY, own) == CLOVER_OK);
  expect_known_answer(solver, "tube_x");
}

static void expect_refused(const char *deck, clover_options options, const char *cause) {
  clover_solver *solver;
  options.communicator = &world;
  CHECK(clover_create(deck, &options, &solver) == CLOVER_REFUSED);
  expect_lasting(solver, CLOVER_REFUSED, cause);
}

static void bad_decks_and_options(void) {
  const clover_options none = {0};
  expect_refused(GAS "x_cells=0\n", none, "x_cells must be more than zero");
  expect_refused(GAS "x_cells=1000000 y_cells=1000000\n", none, "needs");
  expect_refused(NULL, none, "*clover");
  expect_refused(GAS, (clover_options){.backend = "metal"}, "metal");
  expect_refused(GAS, (clover_options){.backend = "loops", .schedule = "fused"}, "no fused step");
}

static void null_solver(void) {
  CHECK(clover_warning(NULL, 0) == NULL);
  CHECK(isnan(clover_x(NULL, CLOVER_DENSITY, 0)));
  expect_lasting(NULL, CLOVER_SYSTEM, "out of memory");
}

static void bad_arguments_change_nothing(void) {
  clover_solver *solver = create("walls");
  double zeros[MOST_VALUES] = {0};
  for (int field = -1; field <= 4; field += 5) {
    CHECK(count_of(clover_get_extent(solver, (clover_field)field)) == 0);
    CHECK(clover_set_field(solver, (clover_field)field, zeros) == CLOVER_REFUSED);
    CHECK(says(solver, "there is no field"));
  }
  CHECK(clover_set_field(solver, CLOVER_DENSITY, rank == 0 ? NULL : zeros) == CLOVER_REFUSED);
  CHECK(clover_get_field(solver, CLOVER_DENSITY, NULL) == CLOVER_REFUSED);
  CHECK(says(solver, "NULL"));
  CHECK(clover_get_summary(solver, NULL) == CLOVER_REFUSED);
  CHECK(clover_get_digest(solver, rank == 0 ? NULL : &(uint64_t){0}) == CLOVER_REFUSED);
  CHECK(clover_save(solver, NULL) == CLOVER_REFUSED);
  CHECK(clover_create(GAS, &(clover_options){.communicator = &world}, NULL) == CLOVER_REFUSED);
  CHECK(clover_advance_to(solver, NAN) == CLOVER_REFUSED);
  CHECK(clover_advance_to(solver, -1) == CLOVER_REFUSED);
  CHECK(clover_advance_to(solver, rank + 1) == CLOVER_REFUSED && says(solver, "different"));
  CHECK((rank == 0 ? clover_step(solver) : clover_run(solver)) == CLOVER_REFUSED);
  expect_known_answer(solver, "walls");
}

static void breakdowns(void) {
  clover_solver *solver;
  CHECK(clover_create("*clover\nstate 1 density=1 energy=1e16\n",
                      &(clover_options){.communicator = &world}, &solver) == CLOVER_OK);
  CHECK(clover_step(solver) == CLOVER_BREAKDOWN);
  expect_lasting(solver, CLOVER_BREAKDOWN, "is under 1e-07");

  const struct {
    clover_field field;
    double value;
    const char *cause;
  } faults[] = {{CLOVER_DENSITY, 0, "step 1: density is not above zero in cell 1, 1 "},
                {CLOVER_ENERGY, NAN, "step 1: energy is not finite in cell 1, 1 "},
                {CLOVER_YVEL, INFINITY, "step 1: velocity is not finite in cell 1, 1 "}};
  for (int k = 0; k < 3; k++) {
    double values[MOST_VALUES];
    solver = create("walls");
    CHECK(clover_step(solver) == CLOVER_OK);
    CHECK(clover_get_field(solver, faults[k].field, values) == CLOVER_OK);
    if (rank == 0) values[0] = faults[k].value;
    CHECK(clover_set_field(solver, faults[k].field, values) == CLOVER_OK);
    CHECK(clover_step(solver) == CLOVER_BREAKDOWN);
    CHECK(clover_get_field(solver, faults[k].field, values) == CLOVER_OK);
    CHECK(rank > 0 || values[0] == faults[k].value || (isnan(values[0]) && isnan(faults[k].value)));
    expect_lasting(solver, CLOVER_BREAKDOWN, faults[k].cause);
  }
}

static void fields_come_back_as_they_were_set(void) {
  clover_solver *solver = create("walls");
  for (int step = 0; !clover_is_finished(solver); step++) {
    for (clover_field field = CLOVER_DENSITY; step % 53 == 0 && field <= CLOVER_YVEL; field++) {
      const int count = count_of(clover_get_extent(solver, field));
      const uint64_t before = digest_of(solver);
      double kept[MOST_VALUES], given[MOST_VALUES], found[MOST_VALUES];
      CHECK(clover_get_field(solver, field, kept) == CLOVER_OK);
      for (int k = 0; k < count; k++) given[k] = kept[k] + 1;
      CHECK(clover_set_field(solver, field, given) == CLOVER_OK);
      CHECK(clover_get_field(solver, field, found) == CLOVER_OK);
      for (int k = 0; k < count; k++) CHECK(found[k] == given[k]);
      CHECK(digest_of(solver) != before);
      CHECK(clover_set_field(solver, field, kept) == CLOVER_OK);
    }
    CHECK(clover_step(solver) == CLOVER_OK);
  }
  expect_known_answer(solver, "walls");
}

// The ghost cells and the time step must follow the new fields, and not the deck's.
static void fields_that_are_set_rule_the_run(void) {
  char deck[MOST_TEXT + 100];
  const char *text = answer_file("impact", "in");
  const int head = (int)(strstr(text, "*endclover") - text);
  snprintf(deck, sizeof deck, "%.*s%s", head, text,
           "state 9 density=7 energy=900 geometry=circle xmin=0 ymin=0 radius=1000\n");
  clover_solver *source = create("impact"), *solver;
  CHECK(clover_create(deck, &(clover_options){.communicator = &world}, &solver) == CLOVER_OK);
  CHECK(digest_of(solver) != digest_of(source));
  for (clover_field field = CLOVER_DENSITY; field <= CLOVER_YVEL; field++) {
    double values[MOST_VALUES];
    CHECK(count_of(clover_get_extent(source, field)) > 0);
    CHECK(clover_get_field(source, field, values) == CLOVER_OK);
    CHECK(clover_set_field(solver, field, values) == CLOVER_OK);
  }
  clover_destroy(source);
  expect_known_answer(solver, "impact");
}

static void warnings(void) {
  clover_solver *solver;
  CHECK(clover_create(GAS "colour=blue\n", NULL, &solver) == CLOVER_OK);
  CHECK(strstr(clover_warning(solver, 0), "colour") != NULL);
  clover_destroy(solver);

  CHECK(clover_create(GAS "visit_frequency=5\n", NULL, &solver) == CLOVER_OK);
  CHECK(strstr(clover_warning(solver, 0), "visit_frequency has no effect") != NULL);
  clover_destroy(solver);

  solver = create("undershoot");
  CHECK(clover_warning(solver, 0) == NULL);
  finish(solver);
  CHECK(strstr(clover_warning(solver, 0), "at step 13 the energy is below zero") != NULL);
  CHECK(strstr(clover_warning(solver, 1), "of this closed box's energy") != NULL);
  CHECK(clover_warning(solver, 2) == NULL && clover_warning(solver, -1) == NULL);
  expect_known_answer(solver, "undershoot");
}

static void advancing(void) {
  clover_solver *solver = create("tube_x"), *in_stretches = create("tube_x");
  const double time = 1.0 / 3;
  CHECK(clover_x_cells(solver) == 10 && clover_y_cells(solver) == 2);
  CHECK(clover_current_dt(solver) ==
        strtod(strstr(answer_file("tube_x", "in"), "initial_timestep=") + 17, NULL));
  CHECK(clover_advance_to(solver, time) == CLOVER_OK && clover_current_time(solver) == time);
  clover_limit_wall_time(in_stretches, 0);
  int calls = 0;
  for (; clover_current_time(in_stretches) < time; calls++)
    CHECK(clover_advance_to(in_stretches, time) == CLOVER_OK);
  CHECK(calls > 1 && calls == clover_current_step(solver));
  CHECK(digest_of(solver) == digest_of(in_stretches));
  clover_destroy(solver);
  clover_destroy(in_stretches);

  solver = create("walls");
  CHECK(clover_run(solver) == CLOVER_OK && clover_is_finished(solver));
  expect_known_answer(solver, "walls");
}

static void checkpoints(const char *name, const char *other_name) {
  clover_solver *solver = create(name), *other = create(other_name);
  for (int k = 0; k < 5; k++) CHECK(clover_step(solver) == CLOVER_OK);
  CHECK(clover_save(solver, "c.h5") == CLOVER_OK);
  const double dt = clover_current_dt(solver);
  CHECK(clover_save(solver, "nowhere/c.h5") == CLOVER_REFUSED && says(solver, "nowhere/c.h5"));
  CHECK(clover_save(solver, ".") == CLOVER_REFUSED);
  CHECK(clover_restore(other, "c.h5") == CLOVER_REFUSED && says(other, "another problem"));
  CHECK(clover_restore(other, "none.h5") == CLOVER_REFUSED);
  expect_known_answer(other, other_name);
  finish(solver);
  CHECK(clover_restore(solver, "c.h5") == CLOVER_OK);
  CHECK(clover_current_step(solver) == 5 && clover_current_dt(solver) == dt);
  CHECK(!clover_is_finished(solver));
  expect_known_answer(solver, name);
}

static void saving_and_restoring(void) {
  checkpoints("walls", "impact");
  checkpoints("tube_x", "walls");
}

static void set_one_value(clover_solver *solver, clover_field field, double value) {
  double values[MOST_VALUES];
  CHECK(clover_get_field(solver, field, values) == CLOVER_OK);
  if (rank == 1) values[40] = value;
  CHECK(clover_set_field(solver, field, values) == CLOVER_OK);
}

static void a_bad_state_is_not_saved(void) {
  clover_solver *solver = create("walls");
  CHECK(clover_save(solver, "c.h5") == CLOVER_OK);
  for (clover_field field = CLOVER_DENSITY; field <= CLOVER_YVEL; field++) {
    set_one_value(solver, field, field == CLOVER_DENSITY ? -1 : NAN);
    CHECK(clover_save(solver, "c.h5") == CLOVER_REFUSED && says(solver, "cannot save c.h5"));
    CHECK(!clover_is_finished(solver) && clover_restore(solver, "c.h5") == CLOVER_OK);
  }
  expect_known_answer(solver, "walls");

  // The check neither hides the fault from the next step, nor uses up its warning.
  solver = create("impact");
  set_one_value(solver, CLOVER_ENERGY, -1);
  CHECK(clover_save(solver, "c.h5") == CLOVER_OK && clover_step(solver) == CLOVER_OK);
  int last = 0;
  while (clover_warning(solver, last + 1)) last++;
  CHECK(strstr(clover_warning(solver, last), "at step 0 the energy is below zero") != NULL);
  set_one_value(solver, CLOVER_DENSITY, -1);
  CHECK(clover_save(solver, "c.h5") == CLOVER_REFUSED);
  CHECK(clover_step(solver) == CLOVER_BREAKDOWN && clover_current_step(solver) == 1);
  clover_destroy(solver);
}

static void a_breakdown_is_rolled_back(void) {
  clover_solver *solver = create("walls");
  CHECK(clover_step(solver) == CLOVER_OK && clover_save(solver, "c.h5") == CLOVER_OK);
  set_one_value(solver, CLOVER_DENSITY, -1);
  CHECK(clover_run(solver) == CLOVER_BREAKDOWN);
  CHECK(clover_restore(solver, "none.h5") == CLOVER_REFUSED && says(solver, "none.h5"));
  CHECK(clover_step(solver) == CLOVER_BREAKDOWN && says(solver, "density"));
  CHECK(clover_restore(solver, "c.h5") == CLOVER_OK && !clover_is_finished(solver));
  expect_known_answer(solver, "walls");
}

static const Case cases[] = {
    CASE(two_solvers),
    CASE(sub_communicators),
    CASE(idle_ranks),
    CASE(bad_decks_and_options),
    CASE(null_solver),
    CASE(bad_arguments_change_nothing),
    CASE(breakdowns),
    CASE(fields_come_back_as_they_were_set),
    CASE(fields_that_are_set_rule_the_run),
    CASE(warnings),
    CASE(advancing),
    CASE(saving_and_restoring),
    CASE(a_bad_state_is_not_saved),
    CASE(a_breakdown_is_rolled_back),
    {0},
};

int main(int argc, char **argv) {
  return run_case(cases, argc, argv);
}
