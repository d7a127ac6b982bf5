#include "base/regions.h"

const char *region_name(Region region) {
  static const char *const names[REGION_COUNT] = {
      [REGION_STEP] = "step",
      [REGION_IDEAL_GAS] = "ideal_gas",
      [REGION_VISCOSITY] = "viscosity",
      [REGION_CALC_DT] = "calc_dt",
      [REGION_PDV] = "pdv",
      [REGION_ACCELERATE] = "accelerate",
      [REGION_FLUX_CALC] = "flux_calc",
      [REGION_ADVEC_CELL] = "advec_cell",
      [REGION_ADVEC_MOM] = "advec_mom",
      [REGION_RESET_FIELD] = "reset_field",
      [REGION_FUSED_BLOCK] = "fused_block",
      [REGION_MARCH] = "march",
      [REGION_TILES] = "tiles",
      [REGION_TIMESTEP] = "timestep",
      [REGION_FIELD_SUMMARY] = "field_summary",
      [REGION_HALO] = "halo",
      [REGION_PACK] = "pack",
      [REGION_WAIT] = "wait",
      [REGION_UNPACK] = "unpack",
      [REGION_WALLS] = "walls",
      [REGION_TRACERS] = "tracers",
      [REGION_TRACER_PUSH] = "tracer_push",
      [REGION_TRACER_LOCATE] = "tracer_locate",
      [REGION_TRACER_PACK] = "tracer_pack",
      [REGION_TRACER_EXCHANGE] = "tracer_exchange",
      [REGION_TRACER_UNPACK] = "tracer_unpack",
      [REGION_TRACER_SORT] = "tracer_sort",
      [REGION_REDUCTION] = "reduction",
      [REGION_BARRIER] = "barrier",
      [REGION_TEAM] = "team",
      [REGION_UPLOAD] = "upload",
      [REGION_DOWNLOAD] = "download",
      [REGION_LAUNCH] = "launch",
      [REGION_SYNCHRONISE] = "synchronise",
      [REGION_OUTPUT] = "output",
      [REGION_FILES] = "files",
  };
  return names[region];
}

Region region_parent(Region region) {
  if (is_tracer_phase(region)) return REGION_TRACERS;
  return region >= REGION_PACK && region <= REGION_WALLS ? REGION_HALO : REGION_STEP;
}
