// Tells which process looks at or removes each VTK file: a line `PID CALL NAME` in the file
// `calls`.
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void tell(const char *call, const char *name) {
  FILE *calls = strstr(name, ".vtk") ? fopen("calls", "a") : NULL;
  if (!calls) return;
  fprintf(calls, "%d %s %s\n", getpid(), call, name);
  fclose(calls);
}

int stat(const char *file, struct stat *buf) {
  tell("stat", file);
  return fstatat(AT_FDCWD, file, buf, 0);
}

int lstat(const char *file, struct stat *buf) {
  tell("lstat", file);
  return fstatat(AT_FDCWD, file, buf, AT_SYMLINK_NOFOLLOW);
}

int unlink(const char *name) {
  tell("unlink", name);
  return unlinkat(AT_FDCWD, name, 0);
}
