#include "profile/costs.h"

#include "kernels/push_tracers.h"

// All that the CPU's fused step moves to and from memory: the old state and the new.
enum { FUSED_STEP_VALUES = 2 * STATE_FIELD_COUNT };

// The columns that each pass reads and writes. The nodes that it samples are not counted, and the
// exchange records what it sends.
static const Cost tracer_costs[REGION_COUNT] = {
    [REGION_TRACER_PUSH] = {PUSH_TRACERS_FLOPS, PUSH_TRACERS_VALUES},
    [REGION_TRACER_LOCATE] = {0, AXES},
    [REGION_TRACER_PACK] = {0, 2 * TRACER_COLUMNS},
    [REGION_TRACER_UNPACK] = {0, 2 * TRACER_COLUMNS},
};

static void add_tracer_costs(Profile *profile, int ranks) {
  RegionProfile *step = &profile->region[REGION_STEP];
  for (Region region = 0; region < REGION_COUNT; region++) {
    RegionProfile *row = &profile->region[region];
    if (tracer_costs[region].values == 0) continue;
    const double tracers = round(row->tracers.avg * ranks);
    row->flops = tracers * tracer_costs[region].operations;
    row->bytes = tracers * tracer_costs[region].values * sizeof(double);
    step->flops += row->flops;
    step->bytes += row->bytes;
  }
}

void add_costs(Profile *profile, const Cost *costs, double cells, int ranks) {
  RegionProfile *step = &profile->region[REGION_STEP];
  for (Region region = 0; region < REGION_COUNT; region++) {
    RegionProfile *row = &profile->region[region];
    if (row->calls == 0 || costs[region].values == 0) continue;
    // In the CPU's fused step it copies only the blocks' edges.
    if (region == REGION_RESET_FIELD && profile->is_sampled) continue;
    const bool is_summary = region == REGION_FIELD_SUMMARY;
    const bool is_partial = region == REGION_MARCH || region == REGION_TILES;
    const double updates =
        is_partial ? row->cells : cells * (double)(is_summary ? row : step)->calls;
    row->flops = updates * costs[region].operations;
    row->bytes = updates * costs[region].values * sizeof(double);
    step->flops += row->flops;
    if (is_summary || !profile->is_sampled) step->bytes += row->bytes;
  }
  if (profile->is_sampled)
    step->bytes += cells * (double)step->calls * FUSED_STEP_VALUES * sizeof(double);
  add_tracer_costs(profile, ranks);
}
