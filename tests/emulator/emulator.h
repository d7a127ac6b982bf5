// What the emulator's parts share.
#pragma once

#include <cuda_runtime.h>

#include <string>

namespace emulator {

// Prints a fault that a GPU might have let pass, and ends the process with this status.
constexpr int CAUGHT = 70;
[[noreturn]] void report(const char *fault);

// The environment variable EMULATED_CUDA_<name>.
std::string setting(const char *name, const char *fallback);

// Every call starts with this. It gives the error that EMULATED_CUDA_FAIL_AT asks for.
cudaError_t enter_call();

// Each thread has its own, which starts as 0.
int current_device();

// Written at exit to the file that EMULATED_CUDA_COUNTS names.
struct Counts {
  long calls, allocations, launches, synchronisations, bytes_copied;
};
extern Counts counts;

bool is_device_memory(const void *start, size_t bytes);
bool is_pinned_memory(const void *start, size_t bytes);

// Device memory can be touched only while one of these exists. Guard zones are checked at its end.
class DeviceAccess {
public:
  DeviceAccess();
  ~DeviceAccess();
  DeviceAccess(const DeviceAccess &) = delete;
  DeviceAccess &operator=(const DeviceAccess &) = delete;
};

void finish_all_streams();

// As on a T4. A kernel must ask for more than the second.
constexpr size_t MAX_SHARED_BYTES = size_t{64} * 1024, UNASKED_SHARED_BYTES = size_t{48} * 1024;
void run_grid(const cudaLaunchConfig_t &config, const std::function<void()> &thread);

// As bytes of a double, this is a NaN.
constexpr unsigned char POISON = 0xFF;

} // namespace emulator
