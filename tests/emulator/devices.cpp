// Devices, errors, and the settings by which a test makes either go wrong.
#include "emulator.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <unistd.h>

namespace emulator {

Counts counts;

void report(const char *fault) {
  // This may run in a signal handler.
  for (const char *text : {"emulated CUDA: ", fault, "\n"})
    if (write(STDERR_FILENO, text, strlen(text)) < 0) break;
  _exit(CAUGHT);
}

std::string setting(const char *name, const char *fallback) {
  const char *value = getenv((std::string("EMULATED_CUDA_") + name).c_str());
  return value ? value : fallback;
}

namespace {

void write_counts() {
  FILE *file = fopen(setting("COUNTS", "/dev/null").c_str(), "w");
  if (!file) return;
  fprintf(
      file,
      R"({"calls": %ld, "allocations": %ld, "launches": %ld, "synchronisations": %ld, "bytes_copied": %ld})",
      counts.calls, counts.allocations, counts.launches, counts.synchronisations,
      counts.bytes_copied);
  fclose(file);
}

thread_local int selected = -1;

int device_count() {
  return std::stoi(setting("DEVICES", "2"));
}

} // namespace

int current_device() {
  return selected < 0 ? 0 : selected;
}

cudaError_t enter_call() {
  static const long failing_call = std::stol(setting("FAIL_AT", "0"));
  if (++counts.calls == 1) atexit(write_counts);
  // Only that call fails, which is harder to notice than a real device's lasting errors.
  return counts.calls == failing_call ? cudaErrorLaunchFailure : cudaSuccess;
}

cudaError_t function_attributes(cudaFuncAttributes *attributes) {
  attributes->maxThreadsPerBlock = 1024;
  return enter_call();
}

} // namespace emulator

using namespace emulator;

const char *cudaGetErrorString(cudaError_t status) {
  switch (status) {
  case cudaSuccess: return "no error";
  case cudaErrorInvalidValue: return "invalid argument";
  case cudaErrorMemoryAllocation: return "out of memory";
  case cudaErrorInvalidConfiguration: return "invalid configuration argument";
  case cudaErrorInsufficientDriver:
    return "CUDA driver version is insufficient for CUDA runtime version";
  case cudaErrorNoDevice: return "no CUDA-capable device is detected";
  case cudaErrorInvalidDevice: return "invalid device ordinal";
  case cudaErrorNotReady: return "device not ready";
  default: return "unspecified launch failure";
  }
}

cudaError_t cudaGetDeviceCount(int *count) {
  if (const cudaError_t status = enter_call()) return status;
  if (setting("DRIVER", "1") == "0") return cudaErrorInsufficientDriver;
  *count = device_count();
  return *count > 0 ? cudaSuccess : cudaErrorNoDevice;
}

cudaError_t cudaGetDevice(int *device) {
  *device = current_device();
  return enter_call();
}

cudaError_t cudaSetDevice(int device) {
  if (const cudaError_t status = enter_call()) return status;
  if (device < 0 || device >= device_count()) return cudaErrorInvalidDevice;
  if (setting("TELL_DEVICE", "0") == "1" && device != selected)
    fprintf(stderr, "emulated CUDA: using device %d\n", device);
  selected = device;
  return cudaSuccess;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int device) {
  if (device < 0 || device >= device_count()) return cudaErrorInvalidDevice;
  size_t free_bytes = 0;
  const int multiprocessors = std::stoi(setting("MULTIPROCESSORS", "2"));
  *properties = {"", {static_cast<char>(device)}, 0, MAX_SHARED_BYTES, 8, 0, 32, multiprocessors};
  snprintf(properties->name, sizeof properties->name, "Emulated GPU %c", 'A' + device);
  return cudaMemGetInfo(&free_bytes, &properties->totalGlobalMem);
}
