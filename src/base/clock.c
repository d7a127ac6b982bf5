#include "base/clock.h"

#include <time.h>

static double seconds_by(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

double clock_seconds(void) {
  return seconds_by(CLOCK_MONOTONIC);
}

double clock_cpu_seconds(void) {
  return seconds_by(CLOCK_THREAD_CPUTIME_ID);
}
