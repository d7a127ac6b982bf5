#include "fields/replacement.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

size_t folder_length(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? (size_t)(slash + 1 - path) : 0;
}

const char *folder_of(const char *path, char folder[PATH_BYTES]) {
  const int length = (int)folder_length(path);
  snprintf(folder, PATH_BYTES, "%.*s", length > 0 ? length : 2, length > 0 ? path : "./");
  return folder;
}

bool follow_links(const char *path, char target[PATH_BYTES]) {
  snprintf(target, PATH_BYTES, "%s", path);
  for (int links = 0; links < MAX_LINKS; links++) {
    char link[PATH_BYTES] = "";
    if (readlink(target, link, sizeof link - 1) < 0) return true;
    char *replaced = link[0] == '/' ? target : target + folder_length(target);
    snprintf(replaced, (size_t)(target + PATH_BYTES - replaced), "%s", link);
  }
  errno = ELOOP;
  return false;
}

bool replacement_begin(Replacement *r, const char *path) {
  uint32_t token;
  r->partial[0] = '\0';
  if (!follow_links(path, r->target) || getentropy(&token, sizeof token) != 0) return false;
  char folder[PATH_BYTES];
  snprintf(r->partial, PATH_BYTES, "%.3900s%.200s.%08" PRIx32 ".partial",
           folder_of(r->target, folder), r->target + folder_length(r->target), token);
  for (char *colon = r->partial + folder_length(r->partial); (colon = strchr(colon, ':'));)
    *colon = '_';
  const int descriptor = open(r->partial, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor < 0) r->partial[0] = '\0';
  return descriptor >= 0 && close(descriptor) == 0;
}

static bool sync_path(const char *path) {
  const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  const bool ok = descriptor >= 0 && fsync(descriptor) == 0;
  if (descriptor >= 0) close(descriptor);
  return ok;
}

bool replacement_commit(const Replacement *r) {
  if (!sync_path(r->partial) || rename(r->partial, r->target) != 0) return false;
  // Some file systems cannot sync a folder. There a crash may bring back the old file, still whole.
  char folder[PATH_BYTES];
  sync_path(folder_of(r->target, folder));
  return true;
}

void replacement_abandon(const Replacement *r) {
  unlink(r->partial);
}

bool check_replaceable(const char *path, Error *error) {
  struct stat status;
  const bool exists = stat(path, &status) == 0;
  if (exists && !S_ISREG(status.st_mode))
    return fail(error, STATUS_SYSTEM, "cannot write %s: it is not a plain file", path);
  Replacement trial;
  if ((!exists && errno != ENOENT) || !replacement_begin(&trial, path))
    return fail(error, STATUS_SYSTEM, "cannot write %s: %s", path, strerror(errno));
  replacement_abandon(&trial);
  return true;
}
