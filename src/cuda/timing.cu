// Times what is queued on the stream, with events, and names it for NVIDIA's tools with NVTX.
#include "cuda/gpu.cuh"

#include <initializer_list>

#ifdef HAS_NVTX
#include <nvtx3/nvToolsExt.h>

static void annotate(const char *name) {
  name ? nvtxRangePushA(name) : nvtxRangePop();
}
#else
static void annotate(const char *) {}
#endif

namespace {

DeviceTrack track_of(Region region) {
  if (region == REGION_UPLOAD) return TRACK_UPLOADS;
  return region == REGION_DOWNLOAD ? TRACK_DOWNLOADS : TRACK_STREAM;
}

void mark(const Patch *patch, cudaEvent_t *event) {
  if (*event || check(patch, cudaEventCreate(event), CALL_NAME(cudaEventCreate)))
    check(patch, cudaEventRecord(*event, gpu_of(patch)->stream), CALL_NAME(cudaEventRecord));
}

double seconds_between(const Patch *patch, cudaEvent_t first, cudaEvent_t second) {
  float milliseconds = 0;
  check(patch, cudaEventElapsedTime(&milliseconds, first, second), CALL_NAME(cudaEventElapsedTime));
  return 1e-3 * milliseconds;
}

// The batch's last event is placed at the moment that the host saw it finish.
void record(const Patch *patch, Batch *batch) {
  for (int k = 0; k < batch->count && !failed(patch->fault); k++) {
    const Batch::Item &item = batch->item[k];
    const bool is_traced = patch->recorder->events_per_track > 0;
    const double end =
        batch->finished -
        (is_traced ? seconds_between(patch, item.end, batch->item[batch->count - 1].end) : 0);
    record_device_work(patch->recorder, track_of(item.region),
                       {end - seconds_between(patch, item.begin, item.end), end, item.region});
  }
  batch->count = 0;
}

} // namespace

void begin_queueing(const Patch *patch, Region region) {
  Gpu *gpu = gpu_of(patch);
  if (patch->recorder && gpu->batch[gpu->filling].count == Batch::MAX_ITEMS)
    cuda_synchronize(patch);
  if (!patch->recorder) return annotate(region_name(region));
  region_enter_as(patch->recorder, REGION_LAUNCH, region);
  Batch &batch = gpu->batch[gpu->filling];
  batch.item[batch.count].region = region;
  mark(patch, &batch.item[batch.count].begin);
}

void end_queueing(const Patch *patch) {
  Gpu *gpu = gpu_of(patch);
  if (!patch->recorder) return annotate(nullptr);
  Batch &batch = gpu->batch[gpu->filling];
  mark(patch, &batch.item[batch.count++].end);
  // An outside tool reads the host's clock, and would otherwise time only the launch.
  if (patch->recorder->annotate_for_tool)
    check(patch, cudaStreamSynchronize(gpu->stream), "a kernel or a copy");
  region_leave(patch->recorder);
}

// Even after a fault: a copy that is still queued may be to memory that is about to go.
void cuda_synchronize(const Patch *patch) {
  Gpu *gpu = gpu_of(patch);
  region_enter(patch->recorder, REGION_SYNCHRONISE);
  // The batch before is read now, while the device is busy with this one.
  if (patch->recorder) record(patch, &gpu->batch[1 - gpu->filling]);
  check(patch, cudaStreamSynchronize(gpu->stream), "a kernel or a copy");
  gpu->batch[gpu->filling].finished = recorder_now(patch->recorder);
  gpu->filling = 1 - gpu->filling;
  region_leave(patch->recorder);
}

void cuda_start_recording(const Patch *patch) {
  patch->recorder->annotate = annotate;
}

void cuda_finish_recording(const Patch *patch) {
  Gpu *gpu = gpu_of(patch);
  if (gpu->batch[gpu->filling].count > 0) cuda_synchronize(patch);
  record(patch, &gpu->batch[1 - gpu->filling]);
}

void destroy_events(const Patch *patch) {
  for (const Batch &batch : gpu_of(patch)->batch)
    for (const Batch::Item &item : batch.item)
      for (cudaEvent_t event : {item.begin, item.end})
        if (event) check(patch, cudaEventDestroy(event), CALL_NAME(cudaEventDestroy));
}
