// The entries of the CUDA or HIP back end's table, as backend.h describes them.
#pragma once

#include "backend.h"

BEGIN_C_LINKAGE

// device.cu
void cuda_list_devices(FILE *stream);
void cuda_claim(const Request *request);
bool cuda_open(Patch *patch, const Request *request, DeviceInfo *info);
void cuda_close(Patch *patch);
void cuda_select(const Patch *patch);
void cuda_deselect(void);

// memory.cu
Buffer cuda_allocate(const Patch *patch, Space space, Purpose purpose, size_t bytes);
void cuda_release(const Patch *patch, Buffer buffer);
void cuda_upload(const Patch *patch, void *to, const void *from, size_t bytes);
void cuda_download(const Patch *patch, void *to, const void *from, size_t bytes);

// timing.cu
void cuda_synchronize(const Patch *patch);
void cuda_start_recording(const Patch *patch);
void cuda_finish_recording(const Patch *patch);

// peaks.cu
Peaks cuda_measure_peaks(const Patch *patch);

// boxes.cu
void cuda_fill(const Patch *patch, Field field, Box box, double value);
void cuda_copy_message(const Patch *patch, const HaloMessage *message, double *buffer);
void cuda_apply_boundary(const Patch *patch, FieldSet fields);

// reductions.cu
void cuda_field_summary(const Patch *patch, Sums *sums);
uint64_t cuda_digest(const Patch *patch);

// tracers.cu
void cuda_push_tracers(const Patch *patch, const TracerColumns *tracers, Phase phase, double dt);
void cuda_arrange_tracers(const Patch *patch, const TracerPass *pass);

END_C_LINKAGE
