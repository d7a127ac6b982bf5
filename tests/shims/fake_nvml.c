// NVIDIA's management library, for the emulator's two GPUs, which it lists the other way round,
// after one that may not be opened. Between two readings GPU A uses 100 J, and GPU B 7 J.
#include <stdio.h>

static unsigned long long millijoules[] = {5000, 9000};

int nvmlInit_v2(void) {
  return 0;
}

int nvmlDeviceGetCount_v2(unsigned *count) {
  *count = 3;
  return 0;
}

int nvmlDeviceGetHandleByIndex_v2(unsigned index, unsigned long long **device) {
  enum { INVALID_ARGUMENT = 2, NO_PERMISSION = 4 };
  if (index == 0) return NO_PERMISSION;
  if (index > 2) return INVALID_ARGUMENT;
  *device = &millijoules[2 - index];
  return 0;
}

int nvmlDeviceGetUUID(const unsigned long long *device, char *uuid, unsigned length) {
  snprintf(uuid, length, "GPU-%02x000000-0000-0000-0000-000000000000", (int)(device - millijoules));
  return 0;
}

int nvmlDeviceGetTotalEnergyConsumption(unsigned long long *device, unsigned long long *energy) {
  *energy = *device += device == millijoules ? 100000 : 7000;
  return 0;
}
