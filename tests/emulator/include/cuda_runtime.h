// The part of CUDA that src/cuda uses, emulated on the CPU so that tests can run those very
// sources. It is as unforgiving as CUDA's documentation allows. docs/gpu.md says what it catches.
#pragma once

#include <cstddef>
#include <functional>

// NOLINTBEGIN(bugprone-reserved-identifier)
#define __host__
#define __device__
#define __global__
#define __grid_constant__
#define __forceinline__ inline __attribute__((always_inline, unused))
#define __launch_bounds__(...)
// All of a block's threads run on one thread of the host, so they share what is local to that.
#define __shared__ __thread
#define __syncthreads() emulator::barrier(__LINE__)
// NOLINTEND(bugprone-reserved-identifier)

struct dim3 {
  unsigned x, y, z;
  dim3(unsigned along_x = 1, unsigned along_y = 1, unsigned along_z = 1) noexcept
      : x(along_x), y(along_y), z(along_z) {}
};

extern dim3 threadIdx, blockIdx, blockDim, gridDim;

// NOLINTNEXTLINE(bugprone-reserved-identifier)
inline double __ldg(const double *address) {
  return *address;
}

// Threads change places only at barriers, so nothing can come between the read and the write.
inline unsigned long long atomicAdd(unsigned long long *address, unsigned long long value) {
  const unsigned long long old = *address;
  *address = old + value;
  return old;
}

enum cudaError_t {
  cudaSuccess = 0,
  cudaErrorInvalidValue = 1,
  cudaErrorMemoryAllocation = 2,
  cudaErrorInvalidConfiguration = 9,
  cudaErrorInsufficientDriver = 35,
  cudaErrorNoDevice = 100,
  cudaErrorInvalidDevice = 101,
  cudaErrorNotReady = 600,
  cudaErrorLaunchFailure = 719,
};

enum cudaMemcpyKind {
  cudaMemcpyHostToDevice = 1,
  cudaMemcpyDeviceToHost = 2,
  cudaMemcpyDeviceToDevice = 3
};
constexpr unsigned cudaStreamNonBlocking = 1;

using cudaStream_t = struct Stream *;
using cudaEvent_t = struct StreamEvent *;

struct cudaDeviceProp {
  char name[256];
  char uuid[16];
  size_t totalGlobalMem, sharedMemPerMultiprocessor;
  int major, minor, warpSize, multiProcessorCount;
};

struct cudaFuncAttributes {
  int maxThreadsPerBlock;
};

enum cudaFuncAttribute { cudaFuncAttributeMaxDynamicSharedMemorySize = 8 };

struct cudaLaunchConfig_t {
  dim3 gridDim, blockDim;
  size_t dynamicSmemBytes;
  cudaStream_t stream;
};

const char *cudaGetErrorString(cudaError_t status);
cudaError_t cudaGetDeviceCount(int *count);
cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int device);
cudaError_t cudaGetDevice(int *device);
cudaError_t cudaSetDevice(int device);

cudaError_t cudaMemGetInfo(size_t *free_bytes, size_t *total_bytes);
cudaError_t cudaMalloc(void **pointer, size_t bytes);
cudaError_t cudaMallocHost(void **pointer, size_t bytes);
cudaError_t cudaFree(void *pointer);
cudaError_t cudaFreeHost(void *pointer);

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags);
cudaError_t cudaStreamDestroy(cudaStream_t stream);
cudaError_t cudaStreamSynchronize(cudaStream_t stream);
cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream);
cudaError_t cudaMemsetAsync(void *to, int value, size_t bytes, cudaStream_t stream);

cudaError_t cudaEventCreate(cudaEvent_t *event);
cudaError_t cudaEventDestroy(cudaEvent_t event);
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream);
cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end);

namespace emulator {
void barrier(int line);
cudaError_t function_attributes(cudaFuncAttributes *attributes);
cudaError_t allow_shared_bytes(const void *kernel, int bytes);
cudaError_t launch(const cudaLaunchConfig_t &config, const void *kernel, size_t parameter_bytes,
                   std::function<void()> thread);
} // namespace emulator

template <typename... Parameters>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, void (*)(Parameters...)) {
  return emulator::function_attributes(attributes);
}

template <typename... Parameters>
cudaError_t cudaFuncSetAttribute(void (*kernel)(Parameters...), cudaFuncAttribute, int bytes) {
  return emulator::allow_shared_bytes(reinterpret_cast<const void *>(kernel), bytes);
}

template <typename... Parameters, typename... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config, void (*kernel)(Parameters...),
                               Arguments... arguments) {
  // NOLINTNEXTLINE(bugprone-sizeof-expression): a pointer is passed as a pointer.
  const size_t bytes = (sizeof(Parameters) + ... + 0);
  return emulator::launch(*config, reinterpret_cast<const void *>(kernel), bytes,
                          [=] { kernel(arguments...); });
}
