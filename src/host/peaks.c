#include "host/host.h"

#include "base/clock.h"
#include "base/threads.h"
#include "lanes/lanes.h"

enum {
  TRIALS = 8,
  CHAINS = 6,
  LINKS = 1 << 22,
  VALUES_PER_THREAD = 1 << 22,
  FEWEST_VALUES = 1 << 25
};

// Independent multiplications and additions, since the method's rounding allows no fused ones.
static double arithmetic_seconds(void) {
  // The compiler must neither know what goes in, nor drop what comes out.
  static volatile double opaque = 1;
  const double started = clock_seconds(), one = opaque / opaque;
  double total = 0;
#pragma omp parallel reduction(+ : total)
  {
    real product[CHAINS], sum[CHAINS];
    for (int k = 0; k < CHAINS; k++) product[k] = sum[k] = splat(one + k);
    for (int link = 0; link < LINKS; link++) {
      for (int k = 0; k < CHAINS; k++) {
        product[k] *= one;
        sum[k] += one;
      }
    }
    for (int k = 0; k < CHAINS * LANES; k++)
      total += lane(product[k / LANES] + sum[k / LANES], k % LANES);
  }
  opaque = total;
  return clock_seconds() - started;
}

// In place, so that the hardware moves just what is counted: each value once each way.
static double update_seconds(double *values, int64_t count) {
  const double started = clock_seconds();
#pragma omp parallel for schedule(static)
  for (int64_t k = 0; k < count; k += LANES) store(values + k, load(values + k) + 1);
  return clock_seconds() - started;
}

Peaks measure_cpu_peaks(const Patch *patch) {
  const int64_t count = FEWEST_VALUES + (int64_t)VALUES_PER_THREAD * thread_count();
  const Buffer buffer = memory_map(FOR_SCRATCH, (size_t)count * sizeof(double), patch->fault);
  Peaks peaks = {0};
  for (int trial = 0; trial < TRIALS && buffer.data; trial++) {
    peaks.bytes = fmax(peaks.bytes, 2 * (double)buffer.bytes / update_seconds(buffer.data, count));
    peaks.flops =
        fmax(peaks.flops, 2.0 * CHAINS * LINKS * LANES * thread_count() / arithmetic_seconds());
  }
  memory_unmap(buffer);
  return peaks;
}
