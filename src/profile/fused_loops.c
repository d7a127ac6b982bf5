#include "profile/fused_loops.h"

// With the part of each kernel that the loop holds.
static const struct {
  const char *name;
  double part[REGION_COUNT];
} loops[FUSED_LOOPS] = {
    [LOOP_VISCOSITY_AND_PREDICTOR] =
        {"pdv_with_viscosity_row",
         {[REGION_IDEAL_GAS] = 1, [REGION_VISCOSITY] = 1, [REGION_PDV] = 0.5}},
    [LOOP_ACCELERATE] = {"accelerate_row", {[REGION_ACCELERATE] = 1}},
    [LOOP_CORRECTOR] = {"pdv_with_fluxes_row", {[REGION_PDV] = 0.5, [REGION_FLUX_CALC] = 1}},
    [LOOP_ADVEC_CELL] = {"advec_cell_row_*", {[REGION_ADVEC_CELL] = 1}},
    [LOOP_ADVEC_MOM] = {"advec_mom_row_*", {[REGION_ADVEC_MOM] = 1}},
    [LOOP_CALC_DT_AND_RESET] = {"calc_dt_with_reset_row", {[REGION_CALC_DT] = 1}},
};

const char *loop_name(FusedLoop loop) {
  return loops[loop].name;
}

bool loop_holds(FusedLoop loop, Region kernel) {
  return loops[loop].part[kernel] > 0;
}

double kernel_share_of_loop(const Cost *costs, FusedLoop loop, Region kernel) {
  double all = 0;
  for (Region region = 0; region < REGION_COUNT; region++)
    all += loops[loop].part[region] * costs[region].operations;
  return loops[loop].part[kernel] * costs[kernel].operations / all;
}

double loop_share(const Recorder *recorder, FusedLoop loop) {
  double own = 0, all = 0;
  for (const Track *track = recorder->track; track < recorder->track + recorder->threads; track++) {
    own += track->sampled[loop];
    for (FusedLoop each = 0; each < FUSED_LOOPS; each++) all += track->sampled[each];
  }
  return all > 0 ? own / all : 0;
}
