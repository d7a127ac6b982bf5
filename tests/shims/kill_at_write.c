// A kill in the middle of a file: the process dies as it flushes or syncs the first file whose name
// holds the text of KILL_AT. With ONLY_STOP it waits there for SIGCONT, once.
#include <dlfcn.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void die_if_named(int descriptor) {
  char link[64], path[4096] = "";
  snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
  const char *text = getenv("KILL_AT");
  const char *name = readlink(link, path, sizeof path - 1) > 0 ? strrchr(path, '/') : NULL;
  static bool has_stopped;
  if (has_stopped || !text || !name || !strstr(name, text)) return;
  has_stopped = true;
  raise(getenv("ONLY_STOP") ? SIGSTOP : SIGKILL);
}

int fflush(FILE *stream) {
  if (stream) die_if_named(fileno(stream));
  int (*next)(FILE *);
  *(void **)&next = dlsym(RTLD_NEXT, "fflush");
  return next(stream);
}

int fsync(int fd) {
  die_if_named(fd);
  return fdatasync(fd);
}
