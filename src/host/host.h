// The entries of backend.h that are the same for every back end whose fields are on the host.
#pragma once

#include "backend.h"
#include "kernels/kernels.h"

DeviceInfo host_info(const char *vectors, int vector_width);
Buffer host_allocate(const Patch *patch, Space space, Purpose purpose, size_t bytes);
void host_release(const Patch *patch, Buffer buffer);
void host_copy(const Patch *patch, void *to, const void *from, size_t bytes);
void fill_box(const Patch *patch, Field field, Box box, double value);
void host_copy_message(const Patch *patch, const HaloMessage *message, double *buffer);
void apply_boundary(const Patch *patch, FieldSet fields);
Peaks measure_cpu_peaks(const Patch *patch);

// No work is ever queued, and none is recorded later.
void host_idle(const Patch *patch);

// With the plain loops' digest and tracers, which no tuning would speed up.
#define HOST_ENTRIES                                                                               \
  .space = SPACE_HOST, .measure_peaks = measure_cpu_peaks, .start_recording = host_idle,           \
  .finish_recording = host_idle, .allocate = host_allocate, .release = host_release,               \
  .upload = host_copy, .download = host_copy, .synchronize = host_idle, .fill = fill_box,          \
  .copy_message = host_copy_message, .apply_boundary = apply_boundary, .digest = digest,           \
  .push_tracers = push_tracers, .arrange_tracers = arrange_tracers
