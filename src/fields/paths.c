#include "fields/paths.h"

#include <errno.h>
#include <stdio.h>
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

const char *stem_of(const char *path, char stem[STEM_BYTES]) {
  snprintf(stem, STEM_BYTES, "%.*s", STEM_BYTES - 1, path + folder_length(path));
  for (char *colon = stem; (colon = strchr(colon, ':'));) *colon = '_';
  return stem;
}

bool is_open_as(const char *path, int descriptor) {
  struct stat opened, named;
  return fstat(descriptor, &opened) == 0 && stat(path, &named) == 0 &&
         opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

// As /dev/stdout leads to.
static bool is_descriptor(const char *path) {
  struct stat link, processes;
  return lstat(path, &link) == 0 && S_ISLNK(link.st_mode) &&
         stat("/proc/self/fd", &processes) == 0 && link.st_dev == processes.st_dev;
}

static bool follow_link(char path[PATH_BYTES]) {
  char link[PATH_BYTES] = "";
  if (readlink(path, link, sizeof link - 1) < 0) return false;
  char *replaced = link[0] == '/' ? path : path + folder_length(path);
  snprintf(replaced, (size_t)(path + PATH_BYTES - replaced), "%s", link);
  return true;
}

bool follow_links(const char *path, char target[PATH_BYTES]) {
  snprintf(target, PATH_BYTES, "%s", path);
  for (int links = 0; links < MAX_LINKS; links++)
    if (!follow_link(target)) return true;
  errno = ELOOP;
  return false;
}

bool is_stream(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0) return false;
  char target[PATH_BYTES];
  snprintf(target, sizeof target, "%s", path);
  for (int links = 0; links < MAX_LINKS && !is_descriptor(target) && follow_link(target);) links++;
  return !S_ISREG(status.st_mode) || is_descriptor(target);
}
