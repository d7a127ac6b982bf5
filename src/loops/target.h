// The entries of the `omp-target` back end that are not kernels, as backend.h describes them.
#pragma once

#include "backend.h"

// target_device.c
void target_list_devices(FILE *stream);
void target_claim(const Request *request);
bool target_open(Patch *patch, const Request *request, DeviceInfo *info);
Buffer target_allocate(const Patch *patch, Space space, Purpose purpose, size_t bytes);
void target_release(const Patch *patch, Buffer buffer);
void target_upload(const Patch *patch, void *to, const void *from, size_t bytes);
void target_download(const Patch *patch, void *to, const void *from, size_t bytes);

// target_boxes.c
void target_fill(const Patch *patch, Field field, Box box, double value);
void target_copy_message(const Patch *patch, const HaloMessage *message, double *buffer);
void target_apply_boundary(const Patch *patch, FieldSet set);

// target_peaks.c
Peaks target_measure_peaks(const Patch *patch);
