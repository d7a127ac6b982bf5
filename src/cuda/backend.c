#include "cuda/entries.h"

#include "build_config.h"

const Backend cuda_backend = {
#ifdef CLOVER_HIP
    .name = "hip",
    .vendor = VENDOR_AMD,
#else
    .name = "cuda",
    .vendor = VENDOR_NVIDIA,
#endif
    .space = SPACE_DEVICE,
    .has_pinned_memory = true,
    .list_devices = cuda_list_devices,
    .claim = cuda_claim,
    .open = cuda_open,
    .close = cuda_close,
    .select = cuda_select,
    .deselect = cuda_deselect,
    .measure_peaks = cuda_measure_peaks,
    .start_recording = cuda_start_recording,
    .finish_recording = cuda_finish_recording,
    .allocate = cuda_allocate,
    .release = cuda_release,
    .upload = cuda_upload,
    .download = cuda_download,
    .synchronize = cuda_synchronize,
    .fill = cuda_fill,
    .copy_message = cuda_copy_message,
    .apply_boundary = cuda_apply_boundary,
    .kernels = {EACH_SET(&, cuda_kernels)},
    .field_summary = cuda_field_summary,
    .digest = cuda_digest,
    .push_tracers = cuda_push_tracers,
    .arrange_tracers = cuda_arrange_tracers,
};
