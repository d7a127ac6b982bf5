// Two solvers on two emulated GPUs, in a host that changes its own between the calls.
#include <clover.h>
#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>

namespace {

template <typename Call>
void on_device(int device, Call call) {
  int after = -1;
  cudaSetDevice(device);
  const clover_status status = call();
  cudaGetDevice(&after);
  if (status == CLOVER_OK && after == device) return;
  fprintf(stderr, "status %d; the host's device %d became %d\n", status, device, after);
  exit(1);
}

} // namespace

int main() {
  const char *deck = "*clover\nstate 1 density=1 energy=1 xvel=1\nx_cells=4 y_cells=4\n";
  const clover_options options[] = {{nullptr, "cuda", nullptr, "0"},
                                    {nullptr, "cuda", nullptr, "1"}};
  clover_solver *solver[2];
  uint64_t digest[2];
  for (int k = 0; k < 2; k++)
    on_device(1 - k, [&] { return clover_create(deck, &options[k], &solver[k]); });
  for (int k = 0; k < 4; k++) on_device(k / 2, [&] { return clover_step(solver[k % 2]); });
  for (int k = 0; k < 2; k++) {
    on_device(1 - k, [&] { return clover_get_digest(solver[k], &digest[k]); });
    on_device(1 - k, [&] { return clover_destroy(solver[k]), CLOVER_OK; });
  }
  return digest[0] != digest[1];
}
