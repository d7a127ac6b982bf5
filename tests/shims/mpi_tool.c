// A Kokkos tool that adds up over all the ranks at the end, as space-time-stack does.
#include <mpi.h>
#include <stdio.h>

static int has_worked;

void kokkosp_push_profile_region(const char *name) {
  (void)name;
  has_worked = 1;
}

void kokkosp_pop_profile_region(void) {}

void kokkosp_finalize_library(void) {
  int workers;
  MPI_Allreduce(&has_worked, &workers, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  fprintf(stderr, "%d worked\n", workers);
}
