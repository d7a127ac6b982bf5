// The shortest client: runs a shock tube to its end, and prints its kinetic energy.
//
//   cc shortest.c $(pkg-config --cflags --libs clover)
#include <clover.h>
#include <stdio.h>

int main(void) {
  const char *deck = "*clover\n"
                     "state 1 density=0.2 energy=1\n"
                     "state 2 density=1 energy=2.5 geometry=rectangle xmin=0 xmax=5 ymin=0 ymax=2\n"
                     "x_cells=10 y_cells=2 xmax=10 ymax=2 scheme=cloverleaf\n"
                     "initial_timestep=0.04 max_timestep=0.04 end_time=3\n";
  clover_solver *solver;
  clover_summary summary;
  clover_create(deck, NULL, &solver);
  while (!clover_is_finished(solver)) clover_step(solver);

  // A failure lasts, so one check at the end is enough.
  const clover_status status = clover_get_summary(solver, &summary);
  if (status == CLOVER_OK)
    printf("kinetic energy %.14f\n", summary.kinetic_energy);
  else
    fprintf(stderr, "%s\n", clover_error(solver));
  clover_destroy(solver);
  return (int)status;
}
