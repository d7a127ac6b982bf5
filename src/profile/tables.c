#include "profile/tables.h"

#include "base/numbers.h"
#include "profile/fused_loops.h"

#include <inttypes.h>

static double percent_of_run(const Profile *profile, double seconds) {
  return 100 * seconds / profile->region[REGION_STEP].inclusive.avg;
}

// Harnesses know CloverLeaf's rows. Nothing here needs reverting, and no halo is a tile's.
void print_classic_profile(FILE *stream, const Profile *profile) {
  static const struct {
    const char *name;
    Region regions[4]; // up to the first REGION_STEP
  } rows[] = {
      {"Timestep", {REGION_CALC_DT, REGION_TIMESTEP, REGION_REDUCTION}},
      {"Ideal Gas", {REGION_IDEAL_GAS}},
      {"Viscosity", {REGION_VISCOSITY}},
      {"PdV", {REGION_PDV, REGION_MARCH, REGION_TILES}},
      {"Revert", {0}},
      {"Acceleration", {REGION_ACCELERATE}},
      {"Fluxes", {REGION_FLUX_CALC}},
      {"Cell Advection", {REGION_ADVEC_CELL}},
      {"Momentum Advection", {REGION_ADVEC_MOM}},
      {"Reset", {REGION_RESET_FIELD}},
      {"Summary", {REGION_FIELD_SUMMARY}},
      {"Visit", {REGION_FILES}},
      {"Tile Halo Exchange", {0}},
      {"Self Halo Exchange", {REGION_WALLS}},
      {"MPI Halo Exchange", {REGION_PACK, REGION_WAIT, REGION_UNPACK}},
  };
  const RegionProfile *region = profile->region;
  const char *format = "%-22s:%16.4f%16.4f\n";
  double total = 0;
  fprintf(stream, "\n%-23s%16s%16s\n", "Profiler Output", "Time", "Percentage");
  for (int k = 0; k < COUNT_OF(rows); k++) {
    double seconds = 0;
    for (const Region *each = rows[k].regions; *each != REGION_STEP; each++)
      seconds += region[*each].exclusive.avg;
    fprintf(stream, format, rows[k].name, seconds, percent_of_run(profile, seconds));
    total += seconds;
  }
  const double rest = region[REGION_STEP].inclusive.avg - total;
  fprintf(stream, format, "Total", total, percent_of_run(profile, total));
  fprintf(stream, format, "The Rest", rest, percent_of_run(profile, rest));
}

static void print_if_any(FILE *stream, double amount, double per) {
  if (amount > 0 && per > 0)
    fprintf(stream, " %8.1f", amount / per);
  else
    fprintf(stream, " %8s", "");
}

static void print_regions(FILE *stream, const Profile *profile) {
  fprintf(stream, "\n %-17s %8s %-27s %6s %-27s %6s %8s %8s %8s\n", "", "", "  Exclusive seconds",
          "", "  Inclusive seconds", "", "Thread", "", "");
  fprintf(stream, " %-17s %8s%9s%9s%9s  %6s%9s%9s%9s  %6s %8s %8s %8s\n", "Region", "Calls", "min",
          "avg", "max", "%", "min", "avg", "max", "%", "excess %", "GFLOP/s", "GB/s");
  for (Region region = 0; region < REGION_COUNT; region++) {
    const RegionProfile *row = &profile->region[region];
    if (row->calls == 0) continue;
    int indent = 0;
    for (Region above = region; above != REGION_STEP; above = region_parent(above)) indent += 2;
    fprintf(stream, " %*s%-*s %8" PRId64, indent, "", 17 - indent, region_name(region), row->calls);
    const Spread spreads[] = {row->exclusive, row->inclusive};
    for (int k = 0; k < COUNT_OF(spreads); k++)
      fprintf(stream, " %8.4f %8.4f %8.4f  %6.1f", spreads[k].min, spreads[k].avg, spreads[k].max,
              percent_of_run(profile, spreads[k].avg));
    print_if_any(stream, 100 * (row->thread.max - row->thread.avg), row->thread.avg);
    print_if_any(stream, 1e-9 * row->flops, row->inclusive.avg);
    print_if_any(stream, 1e-9 * row->bytes, row->inclusive.avg);
    fputc('\n', stream);
  }
  if (profile->is_sampled)
    fputs(" Each fused block is timed, and its kernels' shares are sampled. Their GB/s is cache "
          "traffic.\n",
          stream);
}

static void print_loops(FILE *stream, const Profile *profile) {
  fprintf(stream, "\n %-26s%9s%9s%9s  %6s  %s\n", "Fused loop, seconds", "min", "avg", "max", "%",
          "Kernels");
  for (FusedLoop loop = 0; loop < FUSED_LOOPS; loop++) {
    const Spread seconds = profile->loop[loop];
    fprintf(stream, " %-26s %8.4f %8.4f %8.4f  %6.1f ", loop_name(loop), seconds.min, seconds.avg,
            seconds.max, percent_of_run(profile, seconds.avg));
    for (Region region = 0; region < REGION_COUNT; region++)
      if (loop_holds(loop, region)) fprintf(stream, " %s", region_name(region));
    fputc('\n', stream);
  }
  fputs(" Kernels that are in one loop share its time by their operation counts.\n", stream);
}

static void print_tracers(FILE *stream, const Profile *profile) {
  fprintf(stream, "\n %-17s %14s %14s %14s %9s %9s %14s\n", "Tracers a rank", "min", "avg", "max",
          "max/avg", "ns each", "Bytes in all");
  for (Region region = 0; region < REGION_COUNT; region++) {
    const RegionProfile *row = &profile->region[region];
    const Spread count = row->tracers;
    if (!is_tracer_phase(region) || row->calls == 0) continue;
    fprintf(stream, " %-17s %14.0f %14.0f %14.0f", region_name(region), count.min, count.avg,
            count.max);
    if (count.avg > 0)
      fprintf(stream, " %9.2f %9.1f", count.max / count.avg, 1e9 * row->inclusive.avg / count.avg);
    if (row->bytes > 0) fprintf(stream, " %14.0f", row->bytes);
    fputc('\n', stream);
  }
}

static void print_device(FILE *stream, const Profile *profile) {
  fprintf(stream, "\n %-17s %8s %12s %10s %10s %10s %14s\n", "On the GPU", "Calls", "Total ms",
          "Mean us", "Least us", "Most us", "Bytes copied");
  for (Region region = 0; region < REGION_COUNT; region++) {
    const Timing t = profile->region[region].on_device;
    if (t.calls == 0) continue;
    fprintf(stream, " %-17s %8" PRId64 " %12.3f %10.1f %10.1f %10.1f", region_name(region), t.calls,
            1e3 * t.seconds, 1e6 * t.seconds / (double)t.calls, 1e6 * t.shortest, 1e6 * t.longest);
    if (region == REGION_UPLOAD || region == REGION_DOWNLOAD)
      fprintf(stream, " %14.0f", profile->region[region].bytes);
    fputc('\n', stream);
  }
  fprintf(stream, " A rank synchronised %" PRId64 " times, and waited %.3f ms in all.\n",
          profile->region[REGION_SYNCHRONISE].calls, 1e3 * profile->synchronising.avg);
}

static void print_memory(FILE *stream, const MemoryUse *memory) {
  fprintf(stream, "\n %-20s %11s %12s %12s %12s\n", "Memory", "Allocations", "Peak: min", "avg",
          "max");
  for (Space space = 0; space < SPACE_COUNT; space++) {
    for (Purpose purpose = 0; purpose < PURPOSE_COUNT; purpose++) {
      const int64_t allocations = memory->allocations[space][purpose];
      const Spread peak = memory->peak[space][purpose];
      if (allocations == 0) continue;
      char min[VALUE_BYTES], avg[VALUE_BYTES], max[VALUE_BYTES];
      format_bytes(peak.min, min, sizeof min);
      format_bytes(peak.avg, avg, sizeof avg);
      format_bytes(peak.max, max, sizeof max);
      fprintf(stream, " %-7s %-12s %11" PRId64 " %12s %12s %12s\n", space_name(space),
              purpose_name(purpose), allocations, min, avg, max);
    }
  }
}

void print_profile(FILE *stream, const Profile *profile, const MemoryUse *memory) {
  print_regions(stream, profile);
  if (profile->is_sampled) print_loops(stream, profile);
  if (profile->region[REGION_TRACERS].calls > 0) print_tracers(stream, profile);
  if (profile->has_device) print_device(stream, profile);
  print_memory(stream, memory);
  fputc('\n', stream);
}

static void write_spread(Json *json, const char *key, Spread spread) {
  json_open(json, key, '{');
  json_real(json, "min", spread.min);
  json_real(json, "avg", spread.avg);
  json_real(json, "max", spread.max);
  json_close(json, '}');
}

static void write_device_profile(Json *json, const Profile *profile) {
  json_open(json, "device_profile", '{');
  write_spread(json, "synchronising", profile->synchronising);
  json_open(json, "activities", '[');
  for (Region region = 0; region < REGION_COUNT; region++) {
    const Timing timing = profile->region[region].on_device;
    if (timing.calls == 0) continue;
    json_open(json, NULL, '{');
    json_string(json, "name", region_name(region));
    json_whole(json, "calls", timing.calls);
    json_real(json, "seconds", timing.seconds);
    write_spread(json, "each",
                 (Spread){timing.shortest, timing.seconds / (double)timing.calls, timing.longest});
    json_real(json, "bytes", profile->region[region].bytes);
    json_close(json, '}');
  }
  json_close(json, ']');
  json_close(json, '}');
}

static void write_loops(Json *json, const Profile *profile) {
  json_open(json, "fused_loops", '[');
  for (FusedLoop loop = 0; loop < FUSED_LOOPS; loop++) {
    json_open(json, NULL, '{');
    json_string(json, "name", loop_name(loop));
    write_spread(json, "seconds", profile->loop[loop]);
    json_close(json, '}');
  }
  json_close(json, ']');
}

void write_profile(Json *json, const Profile *profile) {
  json_open(json, "profile", '[');
  for (Region region = 0; region < REGION_COUNT; region++) {
    const RegionProfile *row = &profile->region[region];
    if (row->calls == 0) continue;
    json_open(json, NULL, '{');
    json_string(json, "name", region_name(region));
    json_string(json, "parent", region == REGION_STEP ? NULL : region_name(region_parent(region)));
    json_whole(json, "calls", row->calls);
    write_spread(json, "exclusive", row->exclusive);
    write_spread(json, "inclusive", row->inclusive);
    write_spread(json, "thread", row->thread);
    json_real(json, "thread_deviation", row->thread_deviation);
    json_real(json, "flops", row->flops);
    json_real(json, "bytes", row->bytes);
    if (is_tracer_phase(region)) write_spread(json, "tracers", row->tracers);
    json_close(json, '}');
  }
  json_close(json, ']');
  if (profile->is_sampled) write_loops(json, profile);
  if (profile->has_device) write_device_profile(json, profile);
}
