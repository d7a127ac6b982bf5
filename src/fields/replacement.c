#include "fields/replacement.h"

#include "fields/file_lock.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define PARTIAL ".partial"
#define LOCK ".lock"

enum { TOKEN_DIGITS = 8 };

// The NAME in a target's partial files.
static const char *stem_of(const char *target, char stem[NAME_MAX]) {
  snprintf(stem, NAME_MAX, "%.200s", target + folder_length(target));
  for (char *colon = stem; (colon = strchr(colon, ':'));) *colon = '_';
  return stem;
}

size_t partial_stem_length(const char *name) {
  for (const char *dot = name; (dot = strchr(dot, '.')); dot++) {
    if (strspn(dot + 1, "0123456789abcdef") != TOKEN_DIGITS) continue;
    const char *end = dot + 1 + TOKEN_DIGITS;
    if (strcmp(end, PARTIAL) == 0 || strcmp(end, PARTIAL LOCK) == 0) return (size_t)(dot - name);
  }
  return 0;
}

static const char *lock_of(const char *partial, char lock[PATH_BYTES]) {
  snprintf(lock, PATH_BYTES, "%.4150s" LOCK, partial);
  return lock;
}

static int lock_a_new_name(Replacement *r) {
  uint32_t token;
  char path[PATH_BYTES], stem[NAME_MAX];
  if (getentropy(&token, sizeof token) != 0) return -1;
  snprintf(r->partial, PATH_BYTES, "%.3900s%s.%08" PRIx32 PARTIAL, folder_of(r->target, path),
           stem_of(r->target, stem), token);
  return open_locked(r->is_lent ? lock_of(r->partial, path) : r->partial, O_EXCL);
}

bool replacement_begin(Replacement *r, const char *path, bool is_lent) {
  r->partial[0] = '\0';
  r->is_lent = is_lent;
  if (!follow_links(path, r->target)) return false;
  // Until it is locked, another run may take it for an abandoned one.
  while ((r->lock = lock_a_new_name(r)) < 0 && errno == EWOULDBLOCK) continue;
  if (r->lock < 0) r->partial[0] = '\0';
  if (r->lock < 0 || !is_lent) return r->lock >= 0;
  const int descriptor = open(r->partial, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  return descriptor >= 0 && close(descriptor) == 0;
}

static void release(Replacement *r) {
  char lock[PATH_BYTES];
  close(r->lock);
  if (r->is_lent) unlink(lock_of(r->partial, lock));
  r->partial[0] = '\0';
}

bool replacement_commit(Replacement *r) {
  if (rename(r->partial, r->target) != 0) return false;
  release(r);
  return true;
}

static bool sync_path(const char *path) {
  const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  const bool ok = descriptor >= 0 && fsync(descriptor) == 0;
  if (descriptor >= 0) close(descriptor);
  return ok;
}

bool replacement_commit_durably(Replacement *r) {
  if (!sync_path(r->partial) || !replacement_commit(r)) return false;
  // Some file systems cannot sync a folder. There a crash may bring back the old file, still whole.
  char folder[PATH_BYTES];
  sync_path(folder_of(r->target, folder));
  return true;
}

void replacement_abandon(Replacement *r) {
  if (!r->partial[0]) return;
  unlink(r->partial);
  release(r);
}

bool check_replaceable(const char *path, Error *error) {
  struct stat status;
  const bool exists = stat(path, &status) == 0;
  if (exists && !S_ISREG(status.st_mode))
    return fail(error, STATUS_SYSTEM, "cannot write %s: it is not a plain file", path);
  Replacement trial;
  if ((!exists && errno != ENOENT) || !replacement_begin(&trial, path, false))
    return fail(error, STATUS_SYSTEM, "cannot write %s: %s", path, strerror(errno));
  replacement_abandon(&trial);
  return true;
}

static void remove_if_unused(const char *path) {
  char lock_path[PATH_BYTES];
  const int lock = open_unused(lock_of(path, lock_path));
  if (lock < 0 && errno != ENOENT) return;
  const int file = open_unused(path);
  if (file >= 0) {
    unlink(path);
    close(file);
  }
  if (lock >= 0) close(lock);
}

void remove_abandoned(const char *path) {
  char target[PATH_BYTES], stem[NAME_MAX];
  if (!follow_links(path, target)) return;
  const size_t length = strlen(stem_of(target, stem));
  char *name = target + folder_length(target);
  *name = '\0';
  DIR *folder = opendir(name == target ? "." : target);
  for (const struct dirent *entry; folder && (entry = readdir(folder));) {
    if (partial_stem_length(entry->d_name) != length || memcmp(entry->d_name, stem, length) != 0)
      continue;
    snprintf(name, (size_t)(target + PATH_BYTES - name), "%s", entry->d_name);
    remove_if_unused(target);
  }
  if (folder) closedir(folder);
}
