#include "profile/outside_tool.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#define INTERFACE_VERSION 20211015

static void *library;
static void (*push_region)(const char *name), (*pop_region)(void);
static void (*begin_kernel)(const char *name, uint32_t device, uint64_t *id),
    (*end_kernel)(uint64_t id);

const char *outside_tool_path(void) {
  const char *path = getenv("KOKKOS_TOOLS_LIBS");
  return path && *path ? path : NULL;
}

static bool load(Error *error) {
  const char *path = outside_tool_path();
  if (!path) return true;
  if (strchr(path, ';'))
    return fail(error, STATUS_REFUSED, "KOKKOS_TOOLS_LIBS may name only one library, not %s", path);
  library = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
  if (!library) return fail(error, STATUS_REFUSED, "cannot load KOKKOS_TOOLS_LIBS: %s", dlerror());
  push_region = dlsym(library, "kokkosp_push_profile_region");
  pop_region = dlsym(library, "kokkosp_pop_profile_region");
  begin_kernel = dlsym(library, "kokkosp_begin_parallel_for");
  end_kernel = dlsym(library, "kokkosp_end_parallel_for");
  return (push_region && pop_region) || (begin_kernel && end_kernel) ||
         fail(error, STATUS_REFUSED,
              "KOKKOS_TOOLS_LIBS names %s, which has no pair of hooks for a profile_region or a "
              "parallel_for",
              path);
}

bool outside_tool_start(Comm *world, Error *error) {
  load(error);
  if (!comm_agree(world, error)) return false;
  void (*start)(int, uint64_t, uint32_t, void *) =
      library ? dlsym(library, "kokkosp_init_library") : NULL;
  if (start) start(0, INTERFACE_VERSION, 0, NULL);
  return true;
}

static void tell_of_region(const char *name) {
  name ? push_region(name) : pop_region();
}

// Kernels cannot nest, so the tool hears only of the outermost regions in a step or a halo.
static void tell_of_kernel(const char *name) {
  static int depth;
  static uint64_t id;
  if (!name) {
    if (depth > 0 && --depth == 0) end_kernel(id);
  } else if (name != region_name(REGION_STEP) && (name != region_name(REGION_HALO) || depth > 0)) {
    if (depth++ == 0) begin_kernel(name, 0, &id);
  }
}

void outside_tool_attach(Recorder *recorder) {
  if (library)
    recorder->annotate_for_tool = push_region && pop_region ? tell_of_region : tell_of_kernel;
}

void outside_tool_finish(void) {
  void (*finish)(void) = library ? dlsym(library, "kokkosp_finalize_library") : NULL;
  if (finish) finish();
}
