#include "host/host.h"

#include "base/threads.h"

DeviceInfo host_info(const char *vectors, int vector_width) {
  DeviceInfo info = {.vector_width = vector_width, .threads = thread_count()};
  machine_cpu_name(info.name, sizeof info.name);
  snprintf(info.binding, sizeof info.binding, "%s", thread_binding());
  snprintf(info.vectors, sizeof info.vectors, "%s", vectors);
  return info;
}

Buffer host_allocate(const Patch *patch, UNUSED Space space, Purpose purpose, size_t bytes) {
  return memory_map(purpose, bytes, patch->fault);
}

void host_release(UNUSED const Patch *patch, Buffer buffer) {
  memory_unmap(buffer);
}

void host_copy(UNUSED const Patch *patch, void *to, const void *from, size_t bytes) {
  memcpy(to, from, bytes);
}

void host_idle(UNUSED const Patch *patch) {}
