// The entries of backend.h that are the same for every back end whose fields are on the host.
#pragma once

#include "backend.h"

DeviceInfo host_info(const char *vectors, int vector_width);
void host_claim(const Request *request);
Buffer host_allocate(const Patch *patch, Space space, Purpose purpose, size_t bytes);
void host_release(const Patch *patch, Buffer buffer);
void host_copy(const Patch *patch, void *to, const void *from, size_t bytes);

// No work is ever queued, and none is recorded later.
void host_idle(const Patch *patch);
