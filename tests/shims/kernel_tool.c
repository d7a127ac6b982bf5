// A Kokkos tool that knows only kernels, as the connectors for VTune and Variorum do.
#include <inttypes.h>
#include <stdio.h>

void kokkosp_begin_parallel_for(const char *name, uint32_t device, uint64_t *id) {
  static uint64_t count;
  (void)device;
  *id = count++;
  fprintf(stderr, "begin %" PRIu64 " %s\n", *id, name);
}

void kokkosp_end_parallel_for(uint64_t id) {
  fprintf(stderr, "end %" PRIu64 "\n", id);
}
