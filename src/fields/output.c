#include "fields/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// With stdio's usual 4 KiB, the system's calls take longer than all else in a large file.
enum { BUFFER_BYTES = 256 << 10 };

bool cannot_write(const char *path, Error *error) {
  return fail(error, STATUS_SYSTEM, "cannot write %s: %s", path, strerror(errno));
}

// A file that is protected from writing is not replaced either.
static bool inherit_permissions(Output *output) {
  struct stat status;
  if (stat(output->path, &status) != 0) return true;
  output->permissions = status.st_mode & 0777;
  return access(output->path, W_OK) == 0;
}

static bool open_stream(Output *output, Error *error) {
  output->stream = fopen(output->path, "we");
  return output->stream || cannot_write(output->path, error);
}

bool output_reserve(Output *output, Error *error) {
  if (!output->path) return true;
  if (is_stream(output->path)) return open_stream(output, error);
  return inherit_permissions(output) ? check_replaceable(output->path, error)
                                     : cannot_write(output->path, error);
}

bool output_withdraw(const Output *output, Error *error) {
  char target[PATH_BYTES];
  return !output->path || is_stream(output->path) ||
         (follow_links(output->path, target) && (unlink(target) == 0 || errno == ENOENT)) ||
         cannot_write(output->path, error);
}

bool output_begin(Output *output, Error *error) {
  if (!output->path || output->stream) return true;
  if (is_stream(output->path)) return open_stream(output, error);
  Replacement *file = &output->replacement;
  if (!inherit_permissions(output) || !replacement_begin(file, output->path, false))
    return cannot_write(output->path, error);
  if (output->permissions) fchmod(file->lock, output->permissions);
  // The lock must outlast the stream, until the file has its name.
  output->stream = fdopen(fcntl(file->lock, F_DUPFD_CLOEXEC, 0), "w");
  output->buffer = malloc(BUFFER_BYTES);
  if (output->stream && setvbuf(output->stream, output->buffer, _IOFBF, BUFFER_BYTES) == 0)
    return true;
  cannot_write(output->path, error);
  output_abandon(output);
  return false;
}

bool output_flush(Output *output, Error *error) {
  if (!output->stream) return true;
  errno = EIO; // stands if the failure was an earlier write's, and its cause is gone
  return (fflush(output->stream) == 0 && !ferror(output->stream)) ||
         cannot_write(output->path, error);
}

bool output_close(Output *output, Error *error) {
  if (!output->stream) return true;
  const bool flushed = output_flush(output, error);
  const bool closed = fclose(output->stream) == 0 || cannot_write(output->path, error);
  output->stream = NULL;
  if (!flushed || !closed) output_abandon(output);
  return flushed && closed;
}

bool output_finish(Output *output, Error *error) {
  Replacement *file = &output->replacement;
  const bool ok = output_close(output, error) && (!file->partial[0] || replacement_commit(file) ||
                                                  cannot_write(output->path, error));
  output_abandon(output);
  return ok;
}

void output_abandon(Output *output) {
  if (output->stream) fclose(output->stream);
  free(output->buffer);
  output->stream = NULL;
  output->buffer = NULL;
  replacement_abandon(&output->replacement);
}

bool read_start(const char *path, char *start, size_t size) {
  struct stat status;
  memset(start, 0, size);
  const int file =
      stat(path, &status) == 0 && S_ISREG(status.st_mode) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
  if (file < 0) return false;
  const bool is_read = read(file, start, size - 1) >= 0;
  close(file);
  return is_read;
}

void start_standard_output(void) {
  static char buffer[1 << 16];
  setvbuf(stdout, buffer, isatty(STDOUT_FILENO) ? _IOLBF : _IOFBF, sizeof buffer);
}

void finish_standard_output(Error *error) {
  struct stat status;
  const bool is_pipe =
      fstat(STDOUT_FILENO, &status) == 0 && (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode));
  Error ignored = {0};
  output_flush(&(Output){.path = "standard output", .stream = stdout}, is_pipe ? &ignored : error);
}
