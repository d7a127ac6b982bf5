// Finds, opens and closes a GPU.
#include "cuda/gpu.cuh"

#include <stdlib.h>
#include <string.h>

namespace {

// Built for the same GPUs as every other kernel, so it tells whether they can run.
__global__ void probe() {}

bool refuse(Error *error, cudaError_t status) {
  const char *hint = status == cudaErrorInsufficientDriver ? "there is no " GPU_MAKER
                                                             " driver, or it is too old: "
                                                           : "";
  return status == cudaSuccess ||
         fail(error, STATUS_REFUSED, "no GPU can be used: %s%s", hint, cudaGetErrorString(status));
}

bool count_devices(int *count, Error *error) {
  const cudaError_t status = cudaGetDeviceCount(count);
  return refuse(error, status == cudaSuccess && *count == 0 ? cudaErrorNoDevice : status);
}

// Where several devices match a name, the ranks of a node are spread over those.
bool choose_by_name(const Request *request, int count, int *device, Error *error) {
  constexpr int MAX_MATCHES = 64;
  int match[MAX_MATCHES], matches = 0;
  for (int k = 0; k < count && matches < MAX_MATCHES; k++) {
    cudaDeviceProp properties;
    if (!refuse(error, cudaGetDeviceProperties(&properties, k))) return false;
    if (!request->device || strcasestr(properties.name, request->device)) match[matches++] = k;
  }
  if (matches == 0)
    return fail(error, STATUS_REFUSED, "no GPU has '%s' in its name; --list shows them",
                request->device);
  *device = match[request->node_rank % matches];
  return true;
}

bool choose_device(const Request *request, int *device, Error *error) {
  int count = 0;
  if (!count_devices(&count, error)) return false;
  const char *wanted = request->device;
  if (!wanted || wanted[strspn(wanted, "0123456789")] != '\0')
    return choose_by_name(request, count, device, error);
  const long number = strtol(wanted, nullptr, 10);
  *device = static_cast<int>(number);
  return number < count ||
         fail(error, STATUS_REFUSED, "there is no GPU %s; they are numbered from 0 to %d", wanted,
              count - 1);
}

bool describe_device(int device, const cudaDeviceProp &properties, DeviceInfo *info, Error *error) {
  cudaFuncAttributes attributes;
  size_t free_bytes = 0, total_bytes = 0;
  if (!refuse(error, cudaMemGetInfo(&free_bytes, &total_bytes))) return false;
  const cudaError_t status = cudaFuncGetAttributes(&attributes, probe);
  char architecture[NAME_BYTES];
  name_architecture(properties, architecture, sizeof architecture);
  if (status != cudaSuccess)
    return fail(error, STATUS_REFUSED,
                "this build cannot run on the %s (%s); build with " GPU_API "_ARCH=%s",
                properties.name, cudaGetErrorString(status), architecture);
  *info = DeviceInfo{"",
                     "unbound",
                     GPU_WARP,
                     properties.warpSize,
                     1,
                     identity_of(device, properties),
                     static_cast<double>(free_bytes)};
  snprintf(info->name, sizeof info->name, "%.200s (device %d)", properties.name, device);
  return true;
}

// What the calling thread was using before make_current() changed that.
constexpr int UNCHANGED = -1;
thread_local int hosts_device = UNCHANGED;

cudaError_t make_current(int device) {
  int current = 0;
  if (const cudaError_t status = cudaGetDevice(&current)) return status;
  if (current != device && hosts_device == UNCHANGED) hosts_device = current;
  return cudaSetDevice(device);
}

} // namespace

void cuda_list_devices(FILE *stream) {
  Error error = {};
  int count = 0;
  count_devices(&count, &error);
  for (int k = 0; k < count && !failed(&error); k++) {
    cudaDeviceProp properties;
    if (!refuse(&error, cudaGetDeviceProperties(&properties, k))) break;
    char architecture[NAME_BYTES];
    name_architecture(properties, architecture, sizeof architecture);
    fprintf(stream, GPU_BACKEND " %d: %s (%s, %zu MiB)\n", k, properties.name, architecture,
            properties.totalGlobalMem >> 20);
  }
  if (failed(&error)) fprintf(stream, GPU_BACKEND ": %s\n", error.message);
}

void cuda_claim(const Request *request) {
  Error ignored = {};
  int device = 0;
  // Before CUDA 12, only a later call makes the device's context.
  if (choose_device(request, &device, &ignored) && refuse(&ignored, cudaSetDevice(device)))
    refuse(&ignored, cudaFree(nullptr));
}

bool cuda_open(Patch *patch, const Request *request, DeviceInfo *info) {
  int device = 0;
  cudaDeviceProp properties;
  if (!choose_device(request, &device, patch->fault) ||
      !refuse(patch->fault, make_current(device)) ||
      !refuse(patch->fault, cudaGetDeviceProperties(&properties, device)) ||
      !describe_device(device, properties, info, patch->fault))
    return false;

  patch->device = memory_try_new(1, sizeof(Gpu), patch->fault);
  if (!patch->device) return false;
  Gpu *gpu = gpu_of(patch);
  gpu->number = device;
  gpu->multiprocessors = properties.multiProcessorCount;
  gpu->shared_bytes = shared_bytes_of(properties);
  check(patch, cudaStreamCreateWithFlags(&gpu->stream, cudaStreamNonBlocking),
        CALL_NAME(cudaStreamCreateWithFlags));
  gpu->reduction_space =
      cuda_allocate(patch, SPACE_DEVICE, FOR_BOOKKEEPING, sizeof(ReductionSpace));
  gpu->result = cuda_allocate(patch, SPACE_PINNED, FOR_BOOKKEEPING, sizeof(Result));
  return !failed(patch->fault);
}

void cuda_select(const Patch *patch) {
  check(patch, make_current(gpu_of(patch)->number), CALL_NAME(cudaSetDevice));
}

// It can fail only for a device that the host has not used, and cannot use.
void cuda_deselect(void) {
  if (hosts_device != UNCHANGED) static_cast<void>(cudaSetDevice(hosts_device));
  hosts_device = UNCHANGED;
}

void cuda_close(Patch *patch) {
  Gpu *gpu = gpu_of(patch);
  cuda_release(patch, gpu->reduction_space);
  cuda_release(patch, gpu->result);
  destroy_events(patch);
  if (gpu->stream) check(patch, cudaStreamDestroy(gpu->stream), CALL_NAME(cudaStreamDestroy));
  memory_delete(gpu);
}
