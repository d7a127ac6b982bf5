#include "cuda/entries.h"

#include "build_config.h"

static FieldSet fused_scratch(const Patch *patch) {
  return NEW_STATE_FIELDS | SET_OF(XVOLUME_FLUX) | SET_OF(YVOLUME_FLUX) |
         (patch->conserves_energy ? SET_OF(HEAT) : 0);
}

static double no_host_bytes(const Patch *patch) {
  (void)patch;
  return 0;
}

static double never_split(const Patch *patch) {
  (void)patch;
  return INFINITY;
}

static DtLimit fused_step(Patch *patch, FusedStep step, StepPart part) {
  (void)part;
  return cuda_fused_step(patch, step.dt, step.first_sweep);
}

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
    .pack = cuda_pack,
    .unpack = cuda_unpack,
    .apply_boundary = cuda_apply_boundary,
    .ideal_gas = cuda_ideal_gas,
    .viscosity = cuda_viscosity,
    .calc_dt = cuda_calc_dt,
    .pdv = cuda_pdv,
    .accelerate = cuda_accelerate,
    .flux_calc = cuda_flux_calc,
    .advec_cell = cuda_advec_cell,
    .advec_mom = cuda_advec_mom,
    .reset_field = cuda_reset_field,
    .field_summary = cuda_field_summary,
    .digest = cuda_digest,
    .push_tracers = cuda_push_tracers,
    .arrange_tracers = cuda_arrange_tracers,
    .fused_scratch = fused_scratch,
    .fused_host_bytes = no_host_bytes,
    .fused_start = cuda_calc_dt_from_state,
    .fused_split_cost = never_split,
    .fused_step = fused_step,
};
