// A host on an MPI whose handles are unlike those of the library's. It stands in for that MPI as
// well, for the loader binds the library's calls to the host's functions.
#include "clover.h"

#include <stdio.h>
#include <stdlib.h>

int MPI_Initialized(int *flag) {
  *flag = 1;
  return 0;
}

int PMPI_Initialized(int *flag) {
  return MPI_Initialized(flag);
}

// Before MPI 5 there is no such function.
#ifdef ABI_VERSION
int PMPI_Abi_get_version(int *major, int *minor) {
  *major = *minor = ABI_VERSION;
  return 0;
}
#endif

// These are the first to be given a handle, by the library and by HDF5.
int MPI_Comm_test_inter(void) {
  abort();
}

int MPI_Comm_set_attr(void) {
  abort();
}

static void tell(clover_status status, const clover_solver *solver) {
  printf("%d %s\n", (int)status, clover_error(solver));
}

int main(void) {
  const char *deck = "*clover\nstate 1 density=1 energy=1";
  const long world = 0x101;
  clover_solver *solver;
  clover_status status = clover_create(deck, &(clover_options){.communicator = &world}, &solver);
  tell(status, solver);
  clover_destroy(solver);
  status = clover_create_fortran(deck, NULL, (int)world, &solver);
  tell(status, solver);
  clover_destroy(solver);
  if (clover_create(deck, NULL, &solver) != CLOVER_OK) return 1;
  tell(clover_save(solver, "c.h5"), solver);
  tell(clover_restore(solver, "c.h5"), solver);
  clover_destroy(solver);
  return 0;
}
