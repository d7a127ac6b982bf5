// The `loops` back end: the plain loop nests of src/kernels, on the host.
#include "backend.h"

#include "host/boxes.h"
#include "host/host.h"
#include "host/peaks.h"
#include "kernels/kernels.h"

#define VECTORS "as the compiler chose"

static void list_devices(FILE *stream) {
  fprintf(stream, "loops 0: %s\n", host_info(VECTORS, 0).name);
}

static bool open_host(Patch *patch, const Request *request, DeviceInfo *info) {
  (void)request;
  *info = host_info(VECTORS, 0);
  patch->device = patch; // there is nothing to keep, but it must not be NULL
  return true;
}

static void close_host(Patch *patch) {
  patch->device = NULL;
}

const Backend loops_backend = {
    .name = "loops",
    .space = SPACE_HOST,
    .list_devices = list_devices,
    .claim = host_claim,
    .open = open_host,
    .close = close_host,
    .measure_peaks = measure_cpu_peaks,
    .start_recording = host_idle,
    .finish_recording = host_idle,
    .allocate = host_allocate,
    .release = host_release,
    .upload = host_copy,
    .download = host_copy,
    .synchronize = host_idle,
    .fill = fill_box,
    .pack = pack_message,
    .unpack = unpack_message,
    .apply_boundary = apply_boundary,
    .ideal_gas = ideal_gas,
    .viscosity = viscosity,
    .calc_dt = calc_dt,
    .pdv = pdv,
    .accelerate = accelerate,
    .flux_calc = flux_calc,
    .advec_cell = advec_cell,
    .advec_mom = advec_mom,
    .reset_field = reset_field,
    .field_summary = field_summary,
    .digest = digest,
    .push_tracers = push_tracers,
    .arrange_tracers = arrange_tracers,
};
