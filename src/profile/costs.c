#include "profile/costs.h"

#include "kernels/accelerate.h"
#include "kernels/advec_cell.h"
#include "kernels/advec_mom.h"
#include "kernels/calc_dt.h"
#include "kernels/field_summary.h"
#include "kernels/flux_calc.h"
#include "kernels/push_tracers.h"
#include "kernels/reset_field.h"

#define COST_OF(kernel) [REGION_##kernel] = {kernel##_FLOPS, kernel##_FIELD_PASSES}

enum {
  // All that the CPU's fused step moves to and from memory: the old state and the new.
  FUSED_STEP_VALUES = 2 * STATE_FIELD_COUNT,
  SWEEP_FLOPS = (ADVEC_CELL_FLOPS + ADVEC_MOM_FLOPS) / 2,
};

// For one cell in one step; for the summary, in one call.
static const struct {
  double flops, values;
} costs[REGION_COUNT] = {
    COST_OF(IDEAL_GAS),
    COST_OF(VISCOSITY),
    COST_OF(CALC_DT),
    COST_OF(PDV),
    COST_OF(ACCELERATE),
    COST_OF(FLUX_CALC),
    COST_OF(ADVEC_CELL),
    COST_OF(ADVEC_MOM),
    COST_OF(RESET_FIELD),
    COST_OF(FIELD_SUMMARY),
    [REGION_LAGRANGIAN] = {2 * PRESSURE_FLOPS + VISCOSITY_FLOPS + PDV_FLOPS + ACCELERATE_FLOPS +
                               FLUX_CALC_FLOPS,
                           FUSED_STEP_VALUES + AXES},
    // The first sweep reads both volume fluxes, and the second only one.
    [REGION_X_SWEEP] = {SWEEP_FLOPS, FUSED_STEP_VALUES + 1.5},
    [REGION_Y_SWEEP] = {SWEEP_FLOPS, FUSED_STEP_VALUES + 1.5},
    [REGION_TIMESTEP] = {SOUND_SPEED_FLOPS + PRESSURE_FLOPS + VISCOSITY_FLOPS + CALC_DT_FLOPS,
                         STATE_FIELD_COUNT},
};

// The columns that each pass reads and writes. The nodes that it samples are not counted, and the
// exchange records what it sends.
static const struct {
  double flops, values;
} tracer_costs[REGION_COUNT] = {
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
    row->flops = tracers * tracer_costs[region].flops;
    row->bytes = tracers * tracer_costs[region].values * sizeof(double);
    step->flops += row->flops;
    step->bytes += row->bytes;
  }
}

void add_costs(Profile *profile, double cells, int ranks) {
  RegionProfile *step = &profile->region[REGION_STEP];
  for (Region region = 0; region < REGION_COUNT; region++) {
    RegionProfile *row = &profile->region[region];
    if (row->calls == 0 || costs[region].values == 0) continue;
    // In the CPU's fused step it copies only the blocks' edges.
    if (region == REGION_RESET_FIELD && profile->is_sampled) continue;
    const bool is_summary = region == REGION_FIELD_SUMMARY;
    const double updates = cells * (double)(is_summary ? row : step)->calls;
    row->flops = updates * costs[region].flops;
    row->bytes = updates * costs[region].values * sizeof(double);
    step->flops += row->flops;
    if (is_summary || !profile->is_sampled) step->bytes += row->bytes;
  }
  if (profile->is_sampled)
    step->bytes += cells * (double)step->calls * FUSED_STEP_VALUES * sizeof(double);
  add_tracer_costs(profile, ranks);
}
