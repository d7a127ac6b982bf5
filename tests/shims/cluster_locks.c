// Locks as a run on another node finds them. flock() always succeeds, as on GPFS. With NO_LOCKS
// there are none of any kind, as under Lustre's noflock.
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/file.h>

static int unsupported(void) {
  errno = ENOSYS;
  return -1;
}

int flock(int fd, int operation) {
  (void)fd, (void)operation;
  return getenv("NO_LOCKS") ? unsupported() : 0;
}

int fcntl(int fd, int cmd, ...) {
  if (getenv("NO_LOCKS") && (cmd == F_SETLK || cmd == F_OFD_SETLK)) return unsupported();
  va_list arguments;
  va_start(arguments, cmd);
  void *argument = va_arg(arguments, void *);
  va_end(arguments);
  int (*next)(int, int, ...);
  *(void **)&next = dlsym(RTLD_NEXT, "fcntl");
  return next(fd, cmd, argument);
}
