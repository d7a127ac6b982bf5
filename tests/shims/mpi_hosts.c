// Puts each rank on a host of its own, "node0" and so on. FAULTY_RANK's host has the FAULT:
// "rounding" goes upwards, "slow" computes for longer, and "asleep" loses its CPU for a while.
#include <dlfcn.h>
#include <fenv.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int rank = -1;

static int has_fault(const char *name) {
  const char *fault = getenv("FAULT"), *faulty = getenv("FAULTY_RANK");
  return fault && faulty && strcmp(fault, name) == 0 && strtol(faulty, NULL, 10) == rank;
}

int MPI_Init_thread(int *argc, char ***argv, int required, int *provided) {
  const int status = PMPI_Init_thread(argc, argv, required, provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (has_fault("rounding")) fesetround(FE_UPWARD);
  return status;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): each library has its own.
// MPI itself, as it starts, must see the real one.
int gethostname(char *name, size_t size) {
  int (*real)(char *, size_t) = dlsym(RTLD_NEXT, "gethostname");
  return rank < 0 ? real(name, size) : snprintf(name, size, "node%d", rank) < 0;
}

int MPI_Isend(const void *data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm,
              MPI_Request *request) {
  const double pause = 0.02, started = MPI_Wtime();
  if (has_fault("asleep")) usleep((useconds_t)(1e6 * pause));
  while (has_fault("slow") && MPI_Wtime() < started + pause) continue;
  return PMPI_Isend(data, count, type, to, tag, comm, request);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
