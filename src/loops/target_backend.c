// The `omp-target` back end: the plain loop nests of src/kernels, on an OpenMP device. Each launch
// and copy is complete when it returns.
#include "build_config.h"
#include "host/host.h"
#include "kernels/kernels.h"
#include "loops/target.h"

const Backend target_backend = {
    .name = "omp-target",
    .space = SPACE_DEVICE,
    .vendor = CLOVER_OFFLOAD_VENDOR,
    .list_devices = target_list_devices,
    .claim = target_claim,
    .open = target_open,
    .measure_peaks = target_measure_peaks,
    .start_recording = host_idle,
    .finish_recording = host_idle,
    .allocate = target_allocate,
    .release = target_release,
    .upload = target_upload,
    .download = target_download,
    .synchronize = host_idle,
    .fill = target_fill,
    .copy_message = target_copy_message,
    .apply_boundary = target_apply_boundary,
    .kernels = {EACH_SET(&, target_plain_kernels)},
    .field_summary = target_field_summary,
    .digest = target_digest,
    .push_tracers = target_push_tracers,
    .arrange_tracers = target_arrange_tracers,
};
