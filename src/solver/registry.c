#include "solver/registry.h"

#include "build_config.h"

static const Backend *const backends[] = {
    &openmp_backend,
    &loops_backend,
#ifdef CLOVER_OFFLOAD
    &target_backend,
#endif
#if defined(CLOVER_CUDA) || defined(CLOVER_HIP)
    &cuda_backend,
#endif
};

static const Schedule *const schedules[] = {&fused_schedule, &per_kernel_schedule};

const Backend *find_backend(const char *name, Error *error) {
  static const struct {
    const char *name, *advice;
  } optional[] = {
      {"cuda", "CUDA back end; build it with nvcc on the PATH"},
      {"hip", "HIP back end; build it with HIP=1"},
      {"omp-target", "omp-target back end; build it with OFFLOAD or OFFLOAD_FLAGS"},
  };
  for (int k = 0; k < COUNT_OF(backends); k++)
    if (strcmp(name, backends[k]->name) == 0) return backends[k];
  for (int k = 0; k < COUNT_OF(optional); k++)
    if (strcmp(name, optional[k].name) == 0)
      fail(error, STATUS_REFUSED, "this build has no %s", optional[k].advice);
  fail(error, STATUS_REFUSED, "--backend takes loops, omp-target, hip, openmp or cuda, not '%s'",
       name);
  return NULL;
}

const Schedule *find_schedule(const char *name, const Backend *backend, Error *error) {
  if (!name)
    return backend->kernels[EXACT_FORMULAS]->fused_step ? &fused_schedule : &per_kernel_schedule;
  if (!backend->kernels[EXACT_FORMULAS]->fused_step && strcmp(name, fused_schedule.name) == 0) {
    fail(error, STATUS_REFUSED, "the %s back end has no fused step; use --schedule per-kernel",
         backend->name);
    return NULL;
  }
  for (int k = 0; k < COUNT_OF(schedules); k++)
    if (strcmp(name, schedules[k]->name) == 0) return schedules[k];
  fail(error, STATUS_REFUSED, "--schedule takes fused or per-kernel, not '%s'", name);
  return NULL;
}

bool find_formulas(const Scheme *scheme, const char *arithmetic, Formulas *formulas, Error *error) {
  const bool is_fast = arithmetic && strcmp(arithmetic, "fast") == 0;
  *formulas = is_fast ? scheme->fast : scheme->exact;
  return is_fast || !arithmetic || strcmp(arithmetic, "exact") == 0 ||
         fail(error, STATUS_REFUSED, "--arithmetic takes exact or fast, not '%s'", arithmetic);
}

const char *arithmetic_name(Formulas formulas) {
  return formulas == FAST_FORMULAS ? "fast" : "exact";
}

void select_device(const Solver *s) {
  if (s->patch.device && s->backend->select) s->backend->select(&s->patch);
}

void restore_hosts_device(void) {
  for (int k = 0; k < COUNT_OF(backends); k++)
    if (backends[k]->deselect) backends[k]->deselect();
}

void list_all_devices(FILE *stream) {
  for (int k = 0; k < COUNT_OF(backends); k++) backends[k]->list_devices(stream);
}
