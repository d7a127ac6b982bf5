#include "fields/file_lock.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

// GPFS honours this kind of lock across nodes, and flock()'s only within one. Unlike F_SETLK's it
// belongs to the open file, so closing another descriptor of that file does not drop it.
int open_locked(const char *path, int flags) {
  for (;;) {
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | flags, 0666);
    if (descriptor < 0) return -1;
    if (fcntl(descriptor, F_OFD_SETLK, &(struct flock){.l_type = F_WRLCK}) != 0) {
      if (errno != EAGAIN && errno != EACCES) return descriptor;
      close(descriptor);
      errno = EWOULDBLOCK;
      return -1;
    }
    // Its last holder may have removed it between the opening and the locking.
    if (is_open_as(path, descriptor)) return descriptor;
    close(descriptor);
  }
}

bool claim_take(Claim *claim, const char *path, const char *what, Error *error) {
  char stem[STEM_BYTES];
  snprintf(claim->path, PATH_BYTES, "%.*s.%s.lock", (int)folder_length(path), path,
           stem_of(path, stem));
  claim->lock = open_locked(claim->path, O_NOFOLLOW);
  if (claim->lock >= 0) return true;
  if (errno == EWOULDBLOCK)
    fail(error, STATUS_REFUSED,
         "another run is writing %s; give this one a folder and outputs of its own", what);
  else
    fail(error, STATUS_SYSTEM, "cannot write %s: %s (in locking %s)", what, strerror(errno),
         claim->path);
  claim->path[0] = '\0';
  return false;
}

void claim_release(Claim *claim) {
  if (!claim->path[0]) return;
  unlink(claim->path);
  close(claim->lock);
  claim->path[0] = '\0';
}
