#include "fused/pipeline.h"
#include "host/host.h"
#include "lanes/lanes.h"
#include "openmp/kernels.h"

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

static double fused_host_bytes(const Patch *patch) {
  const Cpu *cpu = patch->device;
  return pipeline_bytes(patch, cpu->largest_block);
}

static void fused_start(const Patch *patch) {
  Cpu *cpu = patch->device;
  if (!cpu->pipeline) cpu->pipeline = pipeline_create(patch, cpu->largest_block);
}

static double fused_split_cost(const Patch *patch) {
  return pipeline_split_cost(((const Cpu *)patch->device)->pipeline);
}

DtLimit tuned_fused_step(Patch *patch, FusedStep step, StepPart part) {
  return pipeline_step(((Cpu *)patch->device)->pipeline, patch, step, part);
}

const Backend openmp_backend = {
    .name = "openmp",
    HOST_ENTRIES,
    .list_devices = list_devices,
    .open = open_cpu,
    .close = close_cpu,
    .kernels = &tuned_kernels,
    .field_summary = tuned_field_summary,
    .fused_host_bytes = fused_host_bytes,
    .fused_start = fused_start,
    .fused_split_cost = fused_split_cost,
};
