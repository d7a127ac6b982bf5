// The `loops` back end: the plain loop nests of src/kernels, on the host.
#include "host/host.h"

#define VECTORS "as the compiler chose"

static void list_devices(FILE *stream) {
  fprintf(stream, "loops 0: %s\n", host_info(VECTORS, 0).name);
}

static bool open_host(Patch *patch, UNUSED const Request *request, DeviceInfo *info) {
  *info = host_info(VECTORS, 0);
  patch->device = patch; // there is nothing to keep, but it must not be NULL
  return true;
}

const Backend loops_backend = {
    .name = "loops",
    HOST_ENTRIES,
    .list_devices = list_devices,
    .open = open_host,
    .kernels = {EACH_SET(&, plain_kernels)},
    .field_summary = field_summary,
};
