#include "app/standard_output.h"

#include "fields/output.h"

#include <unistd.h>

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
