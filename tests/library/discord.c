// Callers whose ranks disagree: about the nodes that they share, the next call, or when to end.
#include "checks.h"

static clover_solver *create_from(const char *deck) {
  clover_solver *solver;
  CHECK(clover_create(deck, &(clover_options){.communicator = &world}, &solver) == CLOVER_OK);
  return solver;
}

static double mass_of(clover_solver *solver) {
  clover_summary summary;
  CHECK(clover_get_summary(solver, &summary) == CLOVER_OK);
  return summary.mass;
}

// Each rank gives noise of its own. The one that has the cell above a node and to its right wins.
static void set_own_noise(clover_solver *solver, clover_field field, int x_wraps, int y_wraps) {
  const int width = clover_x_cells(solver), height = clover_y_cells(solver);
  const clover_extent part = clover_get_extent(solver, field);
  double values[MOST_VALUES], own[MOST_VALUES] = {0}, winners[MOST_VALUES];
  for (int k = 0; k < count_of(part); k++) {
    const int i = k % part.columns, j = k / part.columns;
    values[k] = 0.3 * sin(1000 * rank + 100 * field + k * k);
    if ((i < part.columns - 1 || part.first_i + i == width) &&
        (j < part.rows - 1 || part.first_j + j == height))
      own[(part.first_j + j) * (width + 1) + part.first_i + i] = values[k];
  }
  MPI_Allreduce(own, winners, MOST_VALUES, MPI_DOUBLE, MPI_SUM, world);
  CHECK(clover_set_field(solver, field, values) == CLOVER_OK);
  CHECK(clover_get_field(solver, field, values) == CLOVER_OK);
  for (int k = 0; k < count_of(part); k++) {
    const int i = part.first_i + k % part.columns, j = part.first_j + k / part.columns;
    CHECK(values[k] ==
          winners[(y_wraps ? j % height : j) * (width + 1) + (x_wraps ? i % width : i)]);
  }
}

static void shared_nodes(void) {
  for (int sides = 0; sides < 4; sides++) {
    const int x_wraps = sides % 2, y_wraps = sides / 2;
    char deck[MOST_TEXT];
    snprintf(deck, sizeof deck, GAS "x_cells=32 y_cells=30 end_step=5 scheme=cloverleaf %s %s",
             x_wraps ? "x_boundary=periodic" : "", y_wraps ? "y_boundary=periodic" : "");
    clover_solver *solver = create_from(deck);
    int ranks;
    MPI_Comm_size(world, &ranks);
    const clover_extent part = clover_get_extent(solver, CLOVER_DENSITY);
    CHECK(ranks != 4 || (part.columns == 16 && part.rows == 15)); // so that four meet at a corner
    set_own_noise(solver, CLOVER_XVEL, x_wraps, y_wraps);
    set_own_noise(solver, CLOVER_YVEL, x_wraps, y_wraps);
    const double mass = mass_of(solver);
    finish(solver);
    CHECK(!(x_wraps && y_wraps) || fabs(mass_of(solver) / mass - 1) < 1e-14);
    clover_destroy(solver);
  }
}

// Sets one node, by its global indices, and gives whether there was a warning.
static int warns_of_node(const char *sides, clover_field field, int i, int j) {
  char deck[MOST_TEXT];
  snprintf(deck, sizeof deck, GAS "x_cells=32 y_cells=30 scheme=cloverleaf %s", sides);
  clover_solver *solver = create_from(deck);
  const clover_extent part = clover_get_extent(solver, field);
  double values[MOST_VALUES];
  for (int k = 0; k < count_of(part); k++)
    values[k] = part.first_i + k % part.columns == i && part.first_j + k / part.columns == j;
  CHECK(clover_set_field(solver, field, values) == CLOVER_OK);
  const char *warning = clover_warning(solver, 0);
  CHECK(!warning || (strstr(warning, field == CLOVER_XVEL ? "xvel" : "yvel") &&
                     strstr(warning, "sealed_walls")));
  const int has_warned = warning != NULL;
  clover_destroy(solver);
  return has_warned;
}

static void one_rank_moves_a_wall(void) {
  CHECK(warns_of_node("", CLOVER_XVEL, 0, 3) && warns_of_node("", CLOVER_XVEL, 32, 30));
  CHECK(warns_of_node("", CLOVER_YVEL, 20, 0) && warns_of_node("", CLOVER_YVEL, 3, 30));
  CHECK(!warns_of_node("", CLOVER_XVEL, 16, 0) && !warns_of_node("", CLOVER_YVEL, 0, 15));
  CHECK(!warns_of_node("", CLOVER_DENSITY, 0, 0));
  CHECK(!warns_of_node("sealed_walls", CLOVER_XVEL, 0, 3));
  CHECK(!warns_of_node("x_boundary=outflow", CLOVER_XVEL, 0, 3));
  CHECK(!warns_of_node("y_boundary=periodic", CLOVER_YVEL, 3, 0));
}

static void different_calls_after_a_breakdown(void) {
  clover_solver *solver = create_from("*clover\nstate 1 density=1 energy=1e16\n");
  double values[MOST_VALUES];
  CHECK(clover_step(solver) == CLOVER_BREAKDOWN);
  CHECK((rank == 0 ? clover_step(solver) : clover_get_pressure(solver, values)) == CLOVER_REFUSED);
  expect_lasting(solver, CLOVER_BREAKDOWN, "is under");
}

static void an_objection(void) {
  clover_solver *solver = create("walls");
  CHECK((rank == 1 ? clover_agree(solver, "100%s") : clover_step(solver)) == CLOVER_REFUSED);
  CHECK(strcmp(clover_error(solver), "100%s") == 0);
  CHECK(clover_agree(solver, rank == 0 ? "first" : "later") == CLOVER_REFUSED);
  CHECK(says(solver, "first") && clover_agree(solver, NULL) == CLOVER_OK);
  expect_known_answer(solver, "walls");
}

static void expect_deserted(clover_solver *solver) {
  CHECK(clover_step(solver) == CLOVER_SYSTEM);
  expect_lasting(solver, CLOVER_SYSTEM, "another rank");
}

static void one_rank_destroys(void) {
  // A collector of garbage frees solvers in any order, and while other ranks use others.
  clover_solver *kept = create("walls"), *dropped[] = {create("walls"), create("tube_x")};
  clover_destroy(dropped[rank % 2]);
  CHECK(clover_step(kept) == CLOVER_OK);
  clover_destroy(dropped[1 - rank % 2]);
  if (rank == 1)
    clover_destroy(kept);
  else
    expect_deserted(kept);
  MPI_Barrier(world);
}

static clover_solver *left_open[2];

static void one_rank_finalizes(void) {
  for (int k = 0; k < 2; k++) left_open[k] = create("walls");
  for (int k = 0; k < 2 && rank != 1; k++) expect_deserted(left_open[k]);
}

static int destroy_at_the_end(MPI_Comm self, int key, void *solver, void *unused) {
  (void)self, (void)key, (void)unused;
  clover_destroy(*(clover_solver **)solver);
  *(clover_solver **)solver = NULL;
  return MPI_SUCCESS;
}

// One callback is set before the library's own, and one after.
static void finalize_callbacks_destroy(void) {
  for (int k = 0; k < 2; k++) {
    int key;
    MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, destroy_at_the_end, &key, NULL);
    MPI_Comm_set_attr(MPI_COMM_SELF, key, &left_open[k]);
    MPI_Comm_free_keyval(&key);
    if (k == 0) left_open[0] = create("walls"), left_open[1] = create("walls");
  }
  MPI_Finalize();
  CHECK(!left_open[0] && !left_open[1]);
}

static const Case cases[] = {
    CASE(shared_nodes),
    CASE(one_rank_moves_a_wall),
    CASE(different_calls_after_a_breakdown),
    CASE(an_objection),
    CASE(one_rank_destroys),
    CASE(one_rank_finalizes),
    CASE(finalize_callbacks_destroy),
    {0},
};

int main(int argc, char **argv) {
  return run_case(cases, argc, argv);
}
