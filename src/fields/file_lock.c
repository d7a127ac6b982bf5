#include "fields/file_lock.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_plain(int descriptor) {
  struct stat status;
  return fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
}

static bool has_name(int descriptor, const char *path) {
  struct stat opened, named;
  return fstat(descriptor, &opened) == 0 && stat(path, &named) == 0 &&
         opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

static int give_up(int descriptor) {
  close(descriptor);
  errno = EWOULDBLOCK;
  return -1;
}

int open_locked(const char *path, int flags) {
  for (;;) {
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | flags, 0666);
    if (descriptor < 0 || !is_plain(descriptor)) return descriptor;
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0)
      return errno == EWOULDBLOCK ? give_up(descriptor) : descriptor;
    // Its last holder may have removed it between the opening and the locking.
    if (has_name(descriptor, path)) return descriptor;
    close(descriptor);
  }
}

int open_unused(const char *path) {
  const int descriptor = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0) return -1;
  return is_plain(descriptor) && flock(descriptor, LOCK_SH | LOCK_NB) == 0 ? descriptor
                                                                           : give_up(descriptor);
}
