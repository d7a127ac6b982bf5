// Small CUDA programs, most with a bug planted, by which the emulator itself is tested. The first
// argument names one, and it prints what it computed.
#include <cuda_pipeline_primitives.h>
#include <cuda_runtime.h>

#include <cstdio>
#include <functional>
#include <map>
#include <string>

extern __shared__ double shared_memory[];

namespace {

constexpr unsigned THREADS = 64;
constexpr size_t BYTES = THREADS * sizeof(double);

__global__ void pass_along(double *out, bool has_barrier) {
  shared_memory[threadIdx.x] = threadIdx.x;
  if (has_barrier) __syncthreads();
  out[threadIdx.x] = shared_memory[threadIdx.x > 0 ? threadIdx.x - 1 : 0];
}

// There are two batches of copies, and it reads the second.
__global__ void copy_through_shared(double *out, int batches_left) {
  out[threadIdx.x] = 1;
  for (const unsigned row : {0U, THREADS}) {
    __pipeline_memcpy_async(&shared_memory[row + threadIdx.x], &out[threadIdx.x], sizeof *out);
    __pipeline_commit();
  }
  __pipeline_wait_prior(batches_left);
  out[threadIdx.x] += shared_memory[THREADS + threadIdx.x];
  __pipeline_wait_prior(0);
}

__global__ void last_block_wins(double *out) {
  out[threadIdx.x] = blockIdx.x;
}
__global__ void write_at(double *out, int index) {
  out[index] = 1;
}
__global__ void write_shared_at(int index) {
  shared_memory[index] = 1;
}
__global__ void nothing() {}

__global__ void barrier_for_some() {
  if (threadIdx.x < THREADS / 2) __syncthreads();
}

double *device, *pinned;
cudaStream_t stream;

template <typename... Parameters, typename... Arguments>
void run(dim3 grid, dim3 block, size_t shared_bytes, void (*kernel)(Parameters...),
         Arguments... arguments) {
  const cudaLaunchConfig_t config = {grid, block, shared_bytes, stream};
  const cudaError_t status = cudaLaunchKernelEx(&config, kernel, arguments...);
  if (status != cudaSuccess) printf("%s\n", cudaGetErrorString(status));
}

void print_sum(bool synchronises = true) {
  cudaMemcpyAsync(pinned, device, BYTES, cudaMemcpyDeviceToHost, stream);
  if (synchronises) cudaStreamSynchronize(stream);
  double sum = 0;
  for (unsigned k = 0; k < THREADS; k++) sum += pinned[k];
  printf(sum == sum ? "%g\n" : "nan\n", sum);
}

void change_source_after_upload() {
  for (unsigned k = 0; k < THREADS; k++) pinned[k] = 1;
  cudaMemcpyAsync(device, pinned, BYTES, cudaMemcpyHostToDevice, stream);
  pinned[0] = 1000;
}

} // namespace

int main(int argc, char **argv) {
  const std::map<std::string, std::function<void()>> programs = {
      {"correct", [] { run(1, THREADS, BYTES, pass_along, device, true); }},
      {"missing_barrier", [] { run(1, THREADS, BYTES, pass_along, device, false); }},
      {"copy_waited_for", [] { run(1, THREADS, 2 * BYTES, copy_through_shared, device, 0); }},
      {"copy_read_early", [] { run(1, THREADS, 2 * BYTES, copy_through_shared, device, 1); }},
      {"race_between_blocks", [] { run(8, THREADS, 0, last_block_wins, device); }},
      {"divergent_barrier", [] { run(1, THREADS, 0, barrier_for_some); }},
      {"overrun", [] { run(1, 1, 0, write_at, device, static_cast<int>(THREADS)); }},
      {"underrun", [] { run(1, 1, 0, write_at, device, -1); }},
      {"shared_overrun", [] { run(1, 1, BYTES, write_shared_at, static_cast<int>(THREADS)); }},
      {"host_read", [] { printf("%g\n", *static_cast<volatile double *>(device)); }},
      {"unset_memory", [] {}},
      {"missing_synchronise",
       [] { run(1, THREADS, BYTES, pass_along, device, true), print_sum(false); }},
      {"source_changed_after_upload", change_source_after_upload},
      {"block_too_large", [] { run(1, dim3(64, 32), 0, nothing); }},
      {"grid_too_tall", [] { run(dim3(1, 65536), 1, 0, nothing); }},
      {"too_much_shared_memory", [] { run(1, 1, 48 * 1024 + 8, nothing); }},
  };
  if (argc != 2 || programs.count(argv[1]) == 0) return 2;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cudaMalloc(reinterpret_cast<void **>(&device), BYTES);
  cudaMallocHost(reinterpret_cast<void **>(&pinned), BYTES);
  programs.at(argv[1])();
  print_sum();
}
