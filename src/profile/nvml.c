// Each of NVML's functions returns 0 on success.
#include "profile/nvml.h"

#include <ctype.h>
#include <dlfcn.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// The text is as in GPU-01234567-89ab-cdef-0123-456789abcdef.
static uint64_t identity_of(const char *uuid) {
  unsigned char folded[sizeof(uint64_t)] = {0};
  uuid += strcspn(uuid, "-");
  for (size_t k = 0; k < 2 * sizeof folded; k++, uuid += 2) {
    uuid += *uuid == '-';
    if (!isxdigit(uuid[0]) || !isxdigit(uuid[1])) break;
    folded[k % sizeof folded] ^= (unsigned char)strtol((char[]){uuid[0], uuid[1], 0}, NULL, 16);
  }
  uint64_t identity;
  memcpy(&identity, folded, sizeof identity);
  return identity;
}

Nvml nvml_open(uint64_t identity) {
  Nvml nvml = {dlopen("libnvidia-ml.so.1", RTLD_NOW), NULL};
  if (!nvml.library) return nvml;
  int (*start)(void) = dlsym(nvml.library, "nvmlInit_v2");
  int (*count_devices)(unsigned *) = dlsym(nvml.library, "nvmlDeviceGetCount_v2");
  int (*device_at)(unsigned, void **) = dlsym(nvml.library, "nvmlDeviceGetHandleByIndex_v2");
  int (*uuid_of)(void *, char *, unsigned) = dlsym(nvml.library, "nvmlDeviceGetUUID");
  if (!start || !count_devices || !device_at || !uuid_of || start() != 0) {
    dlclose(nvml.library);
    return (Nvml){0};
  }
  void *device;
  char uuid[96];
  unsigned count = 0;
  count_devices(&count);
  // The count includes GPUs that this job may not open.
  for (unsigned k = 0; k < count; k++)
    if (device_at(k, &device) == 0 && uuid_of(device, uuid, sizeof uuid) == 0 &&
        identity_of(uuid) == identity)
      nvml.device = device;
  return nvml;
}

void nvml_close(Nvml *nvml) {
  if (!nvml->library) return;
  int (*finish)(void) = dlsym(nvml->library, "nvmlShutdown");
  if (finish) finish();
  dlclose(nvml->library);
  *nvml = (Nvml){0};
}

double nvml_joules(const Nvml *nvml) {
  if (!nvml->device) return NAN;
  int (*energy_of)(void *, unsigned long long *) =
      dlsym(nvml->library, "nvmlDeviceGetTotalEnergyConsumption");
  unsigned long long millijoules;
  return energy_of && energy_of(nvml->device, &millijoules) == 0 ? 1e-3 * (double)millijoules : NAN;
}
