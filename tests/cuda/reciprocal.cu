// Holds reciprocal() to 1/b, bit for bit, on the GPU. `make gpu-check` runs this.
#include "cuda/vendor.cuh"

#include <stdlib.h>

namespace {

constexpr int THREADS = 256, EXPONENTS = 2041, LOWEST_EXPONENT = -1020;

// Its steps are likeliest to go wrong just under a power of two. So a quarter of the values lie
// there, for every exponent and either sign. As many lie just over, and the rest are scattered.
__global__ void count_differences(int values, unsigned long long *differences) {
  const uint64_t thread = uint64_t{blockIdx.x} * THREADS + threadIdx.x;
  const uint64_t power = (1023 + LOWEST_EXPONENT + thread % EXPONENTS) << 52;
  for (int k = 0; k < values; k++) {
    const uint64_t number = thread / EXPONENTS * values + k, distance = number / 8;
    const uint64_t scattered = (thread * values + k) * UINT64_C(0x9E3779B97F4A7C15) >> 12;
    const uint64_t size = k % 8 < 2   ? power - 1 - distance
                          : k % 8 < 4 ? power + distance
                                      : power + scattered;
    const uint64_t bits = size | number << 63;
    double b;
    memcpy(&b, &bits, sizeof b);
    if (reciprocal(b) != 1 / b) atomicAdd(differences, 1ULL);
  }
}

} // namespace

// The argument is how many values each thread takes.
int main(int count, char **arguments) {
  constexpr unsigned BLOCKS = EXPONENTS;
  const int values = count > 1 ? atoi(arguments[1]) : 8192;
  unsigned long long differences = 0;
  void *counter = nullptr;
  cudaError_t status = cudaMalloc(&counter, sizeof differences);
  if (!status) status = cudaMemsetAsync(counter, 0, sizeof differences, nullptr);
  if (!status)
    status = launch_kernel(count_differences, BLOCKS, THREADS, 0, nullptr, values,
                           static_cast<unsigned long long *>(counter));
  if (!status)
    status =
        cudaMemcpyAsync(&differences, counter, sizeof differences, cudaMemcpyDeviceToHost, nullptr);
  if (!status) status = cudaStreamSynchronize(nullptr);
  if (status) {
    printf("FAILED: reciprocal: %s\n", cudaGetErrorString(status));
    return 1;
  }
  printf("%s: reciprocal differs from 1/b in %llu of %.0f values\n",
         differences ? "FAILED" : "passed", differences, 1.0 * BLOCKS * THREADS * values);
  return differences != 0;
}
