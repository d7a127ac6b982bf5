// All that differs between CUDA and HIP. The rest of this folder is written in CUDA's names, and
// under hipcc this header maps them to HIP's. The HIP half has never run on a GPU.
#pragma once

#include "base/portable.h"

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#ifdef __HIP__

#include <hip/hip_runtime.h>
#include <string_view>

#define GPU_API "HIP"
#define GPU_BACKEND "hip"
#define GPU_MAKER "AMD"
#define GPU_WARP "a wavefront"

#define cudaDeviceProp hipDeviceProp_t
#define cudaError_t hipError_t
#define cudaErrorInsufficientDriver hipErrorInsufficientDriver
#define cudaErrorNoDevice hipErrorNoDevice
#define cudaEvent_t hipEvent_t
#define cudaEventCreate hipEventCreate
#define cudaEventDestroy hipEventDestroy
#define cudaEventElapsedTime hipEventElapsedTime
#define cudaEventRecord hipEventRecord
#define cudaFree hipFree
#define cudaFreeHost hipHostFree
#define cudaFuncAttributes hipFuncAttributes
#define cudaFuncGetAttributes(attributes, kernel)                                                  \
  hipFuncGetAttributes(attributes, reinterpret_cast<const void *>(kernel))
#define cudaGetDevice hipGetDevice
#define cudaGetDeviceCount hipGetDeviceCount
#define cudaGetDeviceProperties hipGetDeviceProperties
#define cudaGetErrorString hipGetErrorString
#define cudaMalloc hipMalloc
#define cudaMallocHost hipHostMalloc
#define cudaMemcpyAsync hipMemcpyAsync
#define cudaMemcpyDeviceToDevice hipMemcpyDeviceToDevice
#define cudaMemcpyDeviceToHost hipMemcpyDeviceToHost
#define cudaMemcpyHostToDevice hipMemcpyHostToDevice
#define cudaMemcpyKind hipMemcpyKind
#define cudaMemGetInfo hipMemGetInfo
#define cudaMemsetAsync hipMemsetAsync
#define cudaSetDevice hipSetDevice
#define cudaStream_t hipStream_t
#define cudaStreamCreateWithFlags hipStreamCreateWithFlags
#define cudaStreamDestroy hipStreamDestroy
#define cudaStreamNonBlocking hipStreamNonBlocking
#define cudaStreamSynchronize hipStreamSynchronize
#define cudaSuccess hipSuccess

#define GRID_CONSTANT

// HIP's second bound counts the wavefronts on each of a compute unit's four SIMDs, not its blocks.
// It is no use to save registers for more blocks than the 64 KiB of local memory can hold.
constexpr int wavefronts_per_simd(int threads, int blocks, size_t shared_bytes) {
  const int fitting = static_cast<int>(64 * 1024 / shared_bytes);
  return (blocks < fitting ? blocks : fitting) * threads / (4 * 64);
}
#define LAUNCH_BOUNDS(threads, blocks, shared_bytes)                                               \
  __launch_bounds__(threads, wavefronts_per_simd(threads, blocks, shared_bytes))

template <typename... Parameters>
hipError_t launch_kernel(void (*kernel)(Parameters...), dim3 grid, dim3 block, size_t shared_bytes,
                         hipStream_t stream, Parameters... arguments) {
  void *addresses[] = {&arguments...};
  return hipLaunchKernel(reinterpret_cast<const void *>(kernel), grid, block, addresses,
                         shared_bytes, stream);
}

// Values that all threads share go in a wavefront's 100 or so scalar registers. A kernel with too
// many moves some to vector registers with this, where the compiler would spill them.
__device__ __forceinline__ void keep_in_vector_register(double &value) {
  asm("" : "+v"(value));
}

// These copies are done at once.
__device__ __forceinline__ void start_copy(double *to_shared, const double *from) {
  *to_shared = *from;
}
__device__ __forceinline__ void end_batch_of_copies() {}
template <int BATCHES>
__device__ __forceinline__ void wait_until_batches_left() {}

template <typename Kernel>
hipError_t allow_shared_bytes(Kernel, size_t) {
  return hipSuccess;
}

inline size_t shared_bytes_of(const hipDeviceProp_t &properties) {
  return properties.maxSharedMemoryPerMultiProcessor;
}

// An MI300's partitions share a PCI bus and device. Which of the address's function and the UUID
// sets them apart depends on the driver, so this hashes both.
inline uint64_t identity_of(int device, const hipDeviceProp_t &) {
  struct {
    hipUUID uuid;
    char address[32];
  } name = {};
  (void)hipDeviceGetUuid(&name.uuid, device);
  (void)hipDeviceGetPCIBusId(name.address, sizeof name.address, device);
  return std::hash<std::string_view>()({reinterpret_cast<const char *>(&name), sizeof name});
}

// As HIP_ARCH takes it: without the features that follow a colon.
inline void name_architecture(const hipDeviceProp_t &properties, char *name, size_t bytes) {
  snprintf(name, bytes, "%.*s", static_cast<int>(strcspn(properties.gcnArchName, ":")),
           properties.gcnArchName);
}

#else

#include <cuda_pipeline_primitives.h>
#include <cuda_runtime.h>

#define GPU_API "CUDA"
#define GPU_BACKEND "cuda"
#define GPU_MAKER "NVIDIA"
#define GPU_WARP "a warp"

// Pascal lacks this hint, and may copy the parameters instead.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 700
#define GRID_CONSTANT
#else
#define GRID_CONSTANT __grid_constant__
#endif

// A Turing multiprocessor holds only 1024 threads.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ == 750
#define LAUNCH_BOUNDS(threads, blocks, shared_bytes)                                               \
  __launch_bounds__(threads, (threads) * (blocks) > 1024 ? 1024 / (threads) : (blocks))
#else
#define LAUNCH_BOUNDS(threads, blocks, shared_bytes) __launch_bounds__(threads, blocks)
#endif

template <typename... Parameters>
cudaError_t launch_kernel(void (*kernel)(Parameters...), dim3 grid, dim3 block, size_t shared_bytes,
                          cudaStream_t stream, Parameters... arguments) {
  cudaLaunchConfig_t config = {};
  config.gridDim = grid;
  config.blockDim = block;
  config.dynamicSmemBytes = shared_bytes;
  config.stream = stream;
  return cudaLaunchKernelEx(&config, kernel, arguments...);
}

__device__ __forceinline__ void keep_in_vector_register(double &) {}

// From Ampere on these copies go on in the background, and take no registers.
__device__ __forceinline__ void start_copy(double *to_shared, const double *from) {
  __pipeline_memcpy_async(to_shared, from, sizeof *from);
}
__device__ __forceinline__ void end_batch_of_copies() {
  __pipeline_commit();
}
template <int BATCHES>
__device__ __forceinline__ void wait_until_batches_left() {
  __pipeline_wait_prior(BATCHES);
}

template <typename Kernel>
cudaError_t allow_shared_bytes(Kernel kernel, size_t bytes) {
  return cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                              static_cast<int>(bytes));
}

inline size_t shared_bytes_of(const cudaDeviceProp &properties) {
  return properties.sharedMemPerMultiprocessor;
}

// Device numbers will not do: a launcher may show each rank only its own GPU, as number 0.
inline uint64_t identity_of(int, const cudaDeviceProp &properties) {
  uint64_t halves[2];
  memcpy(halves, &properties.uuid, sizeof halves);
  return halves[0] ^ halves[1];
}

inline void name_architecture(const cudaDeviceProp &properties, char *name, size_t bytes) {
  snprintf(name, bytes, "sm_%d%d", properties.major, properties.minor);
}

#if __has_include(<nvtx3/nvToolsExt.h>)
#define HAS_NVTX
#endif

#endif

// As lanes/lanes.h defines them. Where one side is a constant, nvcc would make them IEEE's minimum
// and maximum, whose rules for NaN take twice the instructions.
#if defined(__CUDA_ARCH__) && !defined(__HIP__)
#define CHOICE_BY(test, relation, a, b)                                                            \
  double chosen;                                                                                   \
  asm("{ .reg .pred p; setp." test ".f64 p, %1, %2; selp.f64 %0, %1, %2, p; }"                     \
      : "=d"(chosen)                                                                               \
      : "d"(a), "d"(b));                                                                           \
  return chosen
#else
#define CHOICE_BY(test, relation, a, b) return (a)relation(b) ? (a) : (b)
#endif

INLINE double smaller(double a, double b) {
  CHOICE_BY("lt", <, a, b);
}
INLINE double larger(double a, double b) {
  CHOICE_BY("gt", >, a, b);
}

// 1/b, correctly rounded unless b or 1/b is subnormal or infinite. For CUDA these are the steps of
// its own division, without the branch for those values. The odd constant is part of them: with a
// low word of zero, 1/(1 − ε) is rounded wrongly. `make gpu-check` holds it to 1/b.
KERNEL_INLINE double reciprocal(double b) {
#if defined(__CUDA_ARCH__) && !defined(__HIP__)
  double y;
  asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(y) : "d"(b));
  y = __hiloint2double(__double2hiint(y), __double2hiint(b) + 0x300402);
  const double error = fma(-b, y, 1.0);
  y = fma(y, fma(error, error, error), y);
  return fma(y, fma(-b, y, 1.0), y);
#else
  return 1 / b;
#endif
}

// The name of a call as the user's own runtime spells it, for messages.
#define CALL_NAME(call) TEXT_OF(call)
