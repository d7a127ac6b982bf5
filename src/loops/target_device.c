// An OpenMP device, its memory, and the copies to and from it.
#include "loops/target.h"

#include "build_config.h"

#include <omp.h>
#include <stdlib.h>

// OpenMP runs a target region on the host if it cannot run it on the device, so ask the region.
static bool runs_kernels(int device) {
  int is_on_host = 1;
#pragma omp target map(from : is_on_host) device(device)
  is_on_host = omp_is_initial_device();
  return !is_on_host;
}

void target_list_devices(FILE *stream) {
  for (int k = 0; k < omp_get_num_devices(); k++)
    fprintf(stream, "omp-target %d: OpenMP device, built for %s\n", k, CLOVER_OFFLOAD);
  if (omp_get_num_devices() == 0) fputs("omp-target: the OpenMP runtime finds no device\n", stream);
}

static bool choose_device(const Request *request, int *device, Error *error) {
  const int count = omp_get_num_devices();
  const char *wanted = request->device;
  if (count == 0)
    return fail(error, STATUS_REFUSED,
                "the OpenMP runtime finds no device for %s, and omp-target never falls back to the "
                "host; check the driver and OMP_TARGET_OFFLOAD",
                CLOVER_OFFLOAD);
  if (wanted && wanted[strspn(wanted, "0123456789")] != '\0')
    return fail(error, STATUS_REFUSED,
                "OpenMP's devices have numbers and no names, so none is '%s'", wanted);
  const long number = wanted ? strtol(wanted, NULL, 10) : request->node_rank % count;
  if (number >= count)
    return fail(error, STATUS_REFUSED, "there is no device %s; they are numbered from 0 to %d",
                wanted, count - 1);
  *device = (int)number;
  return runs_kernels(*device) ||
         fail(error, STATUS_REFUSED, "device %d cannot run code that was built for %s", *device,
              CLOVER_OFFLOAD);
}

void target_claim(const Request *request) {
  int device;
  choose_device(request, &device, &(Error){0});
}

bool target_open(Patch *patch, const Request *request, DeviceInfo *info) {
  if (!choose_device(request, &patch->target_device, patch->fault)) return false;
  // OpenMP cannot tell how much memory a device has, so only an allocation finds that out.
  *info = (DeviceInfo){.binding = "unbound",
                       .vectors = "as the compiler chose",
                       .threads = 1,
                       .free_bytes = INFINITY};
  snprintf(info->name, sizeof info->name, "OpenMP device %d, built for %.150s",
           patch->target_device, CLOVER_OFFLOAD);
  patch->device = patch; // there is nothing to keep, but it must not be NULL
  return true;
}

// OpenMP has no portable pinned memory, so messages are staged in the plain kind.
Buffer target_allocate(const Patch *patch, Space space, Purpose purpose, size_t bytes) {
  if (space != SPACE_DEVICE) return memory_map(purpose, bytes, patch->fault);
  const Buffer buffer = {omp_target_alloc(bytes, patch->target_device), bytes, space, purpose};
  if (buffer.data)
    memory_count_allocation(buffer);
  else
    fail(patch->fault, STATUS_SYSTEM, "could not allocate %zu bytes of device memory for %s", bytes,
         purpose_name(purpose));
  return buffer;
}

void target_release(const Patch *patch, Buffer buffer) {
  if (buffer.data && buffer.space == SPACE_DEVICE) {
    memory_count_release(buffer);
    omp_target_free(buffer.data, patch->target_device);
  } else {
    memory_unmap(buffer);
  }
}

static void copy(const Patch *patch, void *to, const void *from, size_t bytes, Region direction) {
  const int host = omp_get_initial_device(), device = patch->target_device;
  const bool is_upload = direction == REGION_UPLOAD;
  region_enter(patch->recorder, direction);
  region_moved_bytes(patch->recorder, direction, (double)bytes);
  if (omp_target_memcpy(to, (void *)from, bytes, 0, 0, is_upload ? device : host,
                        is_upload ? host : device) != 0)
    fail(patch->fault, STATUS_SYSTEM, "OpenMP failed to %s %zu bytes", region_name(direction),
         bytes);
  region_leave(patch->recorder);
}

void target_upload(const Patch *patch, void *to, const void *from, size_t bytes) {
  copy(patch, to, from, bytes, REGION_UPLOAD);
}

void target_download(const Patch *patch, void *to, const void *from, size_t bytes) {
  copy(patch, to, from, bytes, REGION_DOWNLOAD);
}
