#include "fields/output.h"

#include "base/fatal.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool cannot_write(const Output *output, Error *error) {
  return fail(error, STATUS_SYSTEM, "cannot write %s: %s", output->path, strerror(errno));
}

static bool open_untouched(Output *output, bool *is_new, Error *error) {
  *is_new = access(output->path, F_OK) != 0;
  const int descriptor = open(output->path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
  output->stream = descriptor < 0 ? NULL : fdopen(descriptor, "w");
  return output->stream || cannot_write(output, error);
}

static bool find_start(Output *output, Error *error) {
  struct stat status;
  const int descriptor = fileno(output->stream);
  if (fstat(descriptor, &status) == 0 && !S_ISREG(status.st_mode)) return true;
  return (output->is_continued ? fseek(output->stream, 0, SEEK_END) : ftruncate(descriptor, 0)) ==
             0 ||
         cannot_write(output, error);
}

bool outputs_open(Output *const *outputs, int count, Error *error) {
  bool *is_new = memory_new((size_t)count, sizeof *is_new);
  for (int k = 0; k < count && !failed(error); k++)
    if (outputs[k]->path) open_untouched(outputs[k], &is_new[k], error);
  for (int k = 0; k < count && !failed(error); k++)
    if (outputs[k]->stream) find_start(outputs[k], error);

  for (int k = 0; k < count && failed(error); k++) {
    if (outputs[k]->path && outputs[k]->stream && is_new[k]) unlink(outputs[k]->path);
    output_close(outputs[k], error);
  }
  memory_delete(is_new);
  return !failed(error);
}

bool output_create(Output *output, Error *error) {
  output->stream = fopen(output->path, "wb");
  return output->stream || cannot_write(output, error);
}

bool output_finish(Output *output, Error *error) {
  struct stat status;
  if (output_close(output, error)) return true;
  if (lstat(output->path, &status) == 0 && S_ISREG(status.st_mode)) unlink(output->path);
  return false;
}

bool output_flush(Output *output, Error *error) {
  if (!output->stream) return true;
  errno = EIO; // stands if the failure was an earlier write's, and its cause is gone
  return (fflush(output->stream) == 0 && !ferror(output->stream)) || cannot_write(output, error);
}

bool output_close(Output *output, Error *error) {
  if (!output->stream) return true;
  const bool flushed = output_flush(output, error);
  const bool closed = fclose(output->stream) == 0 || cannot_write(output, error);
  output->stream = NULL;
  return flushed && closed;
}

void finish_standard_output(Error *error) {
  struct stat status;
  const bool is_pipe =
      fstat(STDOUT_FILENO, &status) == 0 && (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode));
  Error ignored = {0};
  output_flush(&(Output){.path = "standard output", .stream = stdout}, is_pipe ? &ignored : error);
}
