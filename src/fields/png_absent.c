// For a build without libpng.
#include "fields/canvas.h"

#include <stddef.h>

const char *png_library(void) {
  return NULL;
}

bool png_save(const char *path, const Canvas *canvas, const char *description, const char *source,
              Error *error) {
  (void)canvas, (void)description, (void)source;
  return fail(error, STATUS_SYSTEM, "cannot write %s: this build has no libpng", path);
}
