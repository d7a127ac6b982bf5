// The Gresho vortex: a ring of swirling gas whose pressure gradient balances its centrifugal force.
// The exact solution is steady, so any change in the velocity is the scheme's error.
//
//   mpicc gresho.c $(pkg-config --cflags --libs clover) -lm && mpirun -n 2 ./a.out 80
#include <clover.h>
#include <inttypes.h>
#include <math.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

static const double adiabatic_index = 1.4;

// Radians a unit of time. The speed peaks at 1, at a radius of 0.2.
static double spin(double r) {
  return r < 0.2 ? 5 : r < 0.4 ? 2 / r - 5 : 0;
}

static double pressure(double r) {
  if (r < 0.2) return 5 + 12.5 * r * r;
  return r < 0.4 ? 9 + 12.5 * r * r - 20 * r + 4 * log(5 * r) : 3 + 4 * log(2);
}

static double exact(clover_field field, double x, double y) {
  const double r = hypot(x, y);
  switch (field) {
  case CLOVER_ENERGY: return pressure(r) / (adiabatic_index - 1);
  case CLOVER_XVEL: return -spin(r) * y;
  case CLOVER_YVEL: return spin(r) * x;
  default: return 1;
  }
}

static void check(clover_status status, const clover_solver *solver) {
  if (status == CLOVER_OK) return;
  fprintf(stderr, "%s\n", clover_error(solver));
  MPI_Abort(MPI_COMM_WORLD, (int)status);
}

// This rank's part of the exact field, to be freed.
static double *exact_values(const clover_solver *solver, clover_field field) {
  const clover_extent part = clover_get_extent(solver, field);
  double *values = calloc((size_t)part.columns * part.rows + 1, sizeof *values), *next = values;
  if (!values) abort();
  for (int j = part.first_j; j < part.first_j + part.rows; j++)
    for (int i = part.first_i; i < part.first_i + part.columns; i++)
      *next++ = exact(field, clover_x(solver, field, i), clover_y(solver, field, j));
  return values;
}

// The mean error in a velocity, over one node of each cell, so that no node is counted twice.
static double mean_error(clover_solver *solver, clover_field field, int cells) {
  const clover_extent part = clover_get_extent(solver, field);
  double *expected = exact_values(solver, field), *found = exact_values(solver, field), sum = 0;
  check(clover_get_field(solver, field, found), solver);
  for (size_t j = 0; (int)j + 1 < part.rows; j++)
    for (int i = 0; i + 1 < part.columns; i++)
      sum += fabs(found[j * part.columns + i] - expected[j * part.columns + i]);
  free(expected);
  free(found);
  MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  return sum / cells / cells;
}

int main(int argc, char **argv) {
  int provided, rank;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm world = MPI_COMM_WORLD;
  MPI_Comm_rank(world, &rank);

  const int cells = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 40;
  char deck[256];
  snprintf(deck, sizeof deck,
           "*clover\nstate 1 density=1 energy=1\nx_cells=%d y_cells=%d gamma=%g\n"
           "xmin=-0.5 xmax=0.5 ymin=-0.5 ymax=0.5 end_time=1 scheme=accurate\n",
           cells, cells, adiabatic_index);
  clover_solver *solver;
  const clover_status created =
      clover_create(deck, &(clover_options){.communicator = &world}, &solver);
  check(created, solver);
  for (clover_field field = CLOVER_DENSITY; field <= CLOVER_YVEL; field++) {
    double *values = exact_values(solver, field);
    check(clover_set_field(solver, field, values), solver);
    free(values);
  }

  while (!clover_is_finished(solver)) check(clover_step(solver), solver);

  uint64_t digest;
  check(clover_get_digest(solver, &digest), solver);
  const double error =
      (mean_error(solver, CLOVER_XVEL, cells) + mean_error(solver, CLOVER_YVEL, cells)) / 2;
  if (rank == 0)
    printf("%dx%d cells: mean velocity error %.3e at time 1, digest %016" PRIx64 "\n", cells, cells,
           error, digest);
  clover_destroy(solver);
  MPI_Finalize();
  return 0;
}
