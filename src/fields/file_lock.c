#include "fields/file_lock.h"

#include <errno.h>
#include <fcntl.h>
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

// GPFS honours these across nodes, and flock()'s only within one. Unlike F_SETLK's they belong to
// the open file, so closing another descriptor of it does not drop them.
static bool lock(int descriptor, short type) {
  return fcntl(descriptor, F_OFD_SETLK, &(struct flock){.l_type = type}) == 0;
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
    if (!lock(descriptor, F_WRLCK))
      return errno == EAGAIN || errno == EACCES ? give_up(descriptor) : descriptor;
    // Its last holder may have removed it between the opening and the locking.
    if (has_name(descriptor, path)) return descriptor;
    close(descriptor);
  }
}

int open_unused(const char *path) {
  const int descriptor = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0) return -1;
  return is_plain(descriptor) && lock(descriptor, F_RDLCK) ? descriptor : give_up(descriptor);
}
