#include "backend.h"

#include "fused/pipeline.h"
#include "host/boxes.h"
#include "host/host.h"
#include "host/peaks.h"
#include "openmp/kernels.h"

#include "kernels/kernels.h"

typedef struct {
  int largest_block[AXES];
  Pipeline *pipeline;
} Cpu;

static void list_devices(FILE *stream) {
  fprintf(stream, "openmp 0: %s (%s)\n", host_info("", 0).name, VECTOR_NAME);
}

static bool open_cpu(Patch *patch, const Request *request, DeviceInfo *info) {
  *info = host_info(VECTOR_NAME, LANES);
  Cpu *cpu = patch->device = memory_try_new(1, sizeof *cpu, patch->fault);
  if (!cpu) return false;
  memcpy(cpu->largest_block, request->block, sizeof cpu->largest_block);
  return true;
}

static void close_cpu(Patch *patch) {
  Cpu *cpu = patch->device;
  pipeline_destroy(cpu->pipeline);
  memory_delete(cpu);
  patch->device = NULL;
}

static FieldSet fused_scratch(const Patch *patch) {
  (void)patch;
  return 0;
}

static double fused_host_bytes(const Patch *patch) {
  const Cpu *cpu = patch->device;
  return pipeline_bytes(patch, cpu->largest_block);
}

static DtLimit fused_start(const Patch *patch) {
  Cpu *cpu = patch->device;
  if (!cpu->pipeline) cpu->pipeline = pipeline_create(patch, cpu->largest_block);
  return tuned_calc_dt_from_state(patch);
}

static double fused_split_cost(const Patch *patch) {
  return pipeline_split_cost(((const Cpu *)patch->device)->pipeline);
}

static DtLimit fused_step(Patch *patch, FusedStep step, StepPart part) {
  return pipeline_step(((Cpu *)patch->device)->pipeline, patch, step, part);
}

const Backend openmp_backend = {
    .name = "openmp",
    .space = SPACE_HOST,
    .list_devices = list_devices,
    .claim = host_claim,
    .open = open_cpu,
    .close = close_cpu,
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
    .ideal_gas = tuned_ideal_gas,
    .viscosity = tuned_viscosity,
    .calc_dt = tuned_calc_dt,
    .pdv = tuned_pdv,
    .accelerate = tuned_accelerate,
    .flux_calc = tuned_flux_calc,
    .advec_cell = tuned_advec_cell,
    .advec_mom = tuned_advec_mom,
    .reset_field = tuned_reset_field,
    .field_summary = tuned_field_summary,
    .digest = digest,
    .push_tracers = push_tracers,
    .arrange_tracers = arrange_tracers,
    .fused_scratch = fused_scratch,
    .fused_host_bytes = fused_host_bytes,
    .fused_start = fused_start,
    .fused_split_cost = fused_split_cost,
    .fused_step = fused_step,
};
