// Launches and copies wait on their stream for as long as CUDA lets them: until it is synchronised.
#include "emulator.h"

#include <algorithm>
#include <chrono>
#include <cstring>
#include <list>
#include <map>
#include <vector>

struct Stream {
  std::vector<std::function<void()>> queue;
  int device = emulator::current_device();
};

struct StreamEvent {
  bool has_happened = false;
  std::chrono::steady_clock::time_point time;
};

namespace emulator {
namespace {

std::list<Stream> streams;
Stream default_stream;
std::map<std::pair<int, const void *>, size_t> allowed_shared_bytes; // by device and kernel

Stream &stream_of(cudaStream_t stream) {
  if (stream && stream->device != current_device())
    report("a stream was used while another device was current");
  return stream ? *stream : default_stream;
}

void finish(Stream &stream) {
  if (stream.queue.empty()) return;
  const DeviceAccess access;
  for (const auto &work : stream.queue) work();
  stream.queue.clear();
}

bool fits(dim3 size, dim3 most) {
  return size.x >= 1 && size.y >= 1 && size.z >= 1 && size.x <= most.x && size.y <= most.y &&
         size.z <= most.z;
}

} // namespace

void finish_all_streams() {
  finish(default_stream);
  for (Stream &stream : streams) finish(stream);
}

cudaError_t allow_shared_bytes(const void *kernel, int bytes) {
  if (const cudaError_t status = enter_call()) return status;
  if (static_cast<size_t>(bytes) > MAX_SHARED_BYTES) return cudaErrorInvalidValue;
  allowed_shared_bytes[{current_device(), kernel}] = static_cast<size_t>(bytes);
  return cudaSuccess;
}

// The limits of compute capability 7.5.
cudaError_t launch(const cudaLaunchConfig_t &config, const void *kernel, size_t parameter_bytes,
                   std::function<void()> thread) {
  if (const cudaError_t status = enter_call()) return status;
  const dim3 block = config.blockDim;
  if (!fits(config.gridDim, {2147483647, 65535, 65535}) || !fits(block, {1024, 1024, 64}) ||
      block.x * block.y * block.z > 1024)
    return cudaErrorInvalidConfiguration;
  const size_t allowed =
      allowed_shared_bytes.try_emplace({current_device(), kernel}, UNASKED_SHARED_BYTES)
          .first->second;
  if (config.dynamicSmemBytes > allowed || parameter_bytes > 4096) return cudaErrorInvalidValue;
  counts.launches++;
  stream_of(config.stream).queue.emplace_back([config, thread = std::move(thread)] {
    run_grid(config, thread);
  });
  return cudaSuccess;
}

} // namespace emulator

using namespace emulator;

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned) {
  if (const cudaError_t status = enter_call()) return status;
  *stream = &streams.emplace_back();
  return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  finish(stream_of(stream));
  streams.remove_if([=](const Stream &other) { return &other == stream; });
  return enter_call();
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  counts.synchronisations++;
  finish(stream_of(stream));
  return enter_call();
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  if (const cudaError_t status = enter_call()) return status;
  const bool is_upload = kind == cudaMemcpyHostToDevice;
  if (is_device_memory(to, bytes) == (kind == cudaMemcpyDeviceToHost) ||
      is_device_memory(from, bytes) == is_upload)
    return cudaErrorInvalidValue;
  counts.bytes_copied += static_cast<long>(bytes);
  auto &queue = stream_of(stream).queue;
  if (is_upload && !is_pinned_memory(from, bytes)) {
    // Pageable memory is staged before the call returns. Pinned memory is read when its turn comes.
    const std::vector<char> staged(static_cast<const char *>(from),
                                   static_cast<const char *>(from) + bytes);
    queue.emplace_back([=] { memcpy(to, staged.data(), bytes); });
  } else {
    queue.emplace_back([=] { memcpy(to, from, bytes); });
  }
  return cudaSuccess;
}

cudaError_t cudaMemsetAsync(void *to, int value, size_t bytes, cudaStream_t stream) {
  if (const cudaError_t status = enter_call()) return status;
  if (!is_device_memory(to, bytes)) return cudaErrorInvalidValue;
  stream_of(stream).queue.emplace_back([=] { memset(to, value, bytes); });
  return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t *event) {
  if (const cudaError_t status = enter_call()) return status;
  *event = new StreamEvent;
  return cudaSuccess;
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  finish_all_streams();
  delete event;
  return enter_call();
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  if (const cudaError_t status = enter_call()) return status;
  event->has_happened = false;
  stream_of(stream).queue.emplace_back([=] { *event = {true, std::chrono::steady_clock::now()}; });
  return cudaSuccess;
}

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end) {
  if (const cudaError_t status = enter_call()) return status;
  if (!start->has_happened || !end->has_happened) return cudaErrorNotReady;
  *milliseconds = std::chrono::duration<float, std::milli>(end->time - start->time).count();
  return cudaSuccess;
}
