#include "fused/pipeline.h"
#include "host/host.h"
#include "kernels/field_summary.h"
#include "openmp/sharing.h"

static void list_devices(FILE *stream) {
  fprintf(stream, "openmp 0: %s (%s)\n", host_info("", 0).name, VECTOR_NAME);
}

static bool open_cpu(Patch *patch, const Request *request, DeviceInfo *info) {
  *info = host_info(VECTOR_NAME, LANES);
  return pipeline_open(patch, request->block);
}

ROW_LOOP field_summary_row(const StepConstants *restrict step, const Row *restrict row) {
  Sums *sums = row->result;
  Tallies tallies = empty_tallies();
  ALONG_ROW(row, at, field_summary_site(step, at, &tallies, sums));
  settle_tallies(&tallies, sums);
  for (int k = 0; k < SUM_COUNT; k++) exact_sum_carry(&sums->of[k]);
}

static void merge_sums(Partial *total, const Partial *own) {
  for (int k = 0; k < SUM_COUNT; k++) exact_sum_merge(&total->sums.of[k], &own->sums.of[k]);
}

static void tuned_field_summary(const Patch *patch, Sums *sums) {
  Partial total = {.sums = {{{{0}}}}};
  run_reduction(patch, REGION_FIELD_SUMMARY, field_summary_row, &total, merge_sums);
  *sums = total.sums;
}

const Backend openmp_backend = {
    .name = "openmp",
    HOST_ENTRIES,
    .list_devices = list_devices,
    .open = open_cpu,
    .close = pipeline_close,
    .kernels = {EACH_SET(&, tuned_kernels)},
    .field_summary = tuned_field_summary,
    .fused_host_bytes = pipeline_bytes,
    .fused_start = pipeline_start,
    .fused_split_cost = pipeline_split_cost,
};
