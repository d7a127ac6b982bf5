// The parts of a step that are timed.
#pragma once

#include "base/portable.h"

#include <stdbool.h>

BEGIN_C_LINKAGE

// In the order of the profile's rows, so each comes after the one that holds it.
typedef enum {
  REGION_STEP,
  REGION_IDEAL_GAS,
  REGION_VISCOSITY,
  REGION_CALC_DT,
  REGION_PDV,
  REGION_ACCELERATE,
  REGION_FLUX_CALC,
  REGION_ADVEC_CELL,
  REGION_ADVEC_MOM,
  REGION_RESET_FIELD,
  // A block of the CPU's fused step. The profile shares its time among the kernels above.
  REGION_FUSED_BLOCK,
  // The kernels of the GPU's fused step.
  REGION_MARCH,
  REGION_TILES,
  REGION_TIMESTEP,
  REGION_FIELD_SUMMARY,
  REGION_HALO,
  REGION_PACK,
  REGION_WAIT,
  REGION_UNPACK,
  REGION_WALLS,
  REGION_TRACERS,
  REGION_TRACER_PUSH,
  REGION_TRACER_LOCATE,
  REGION_TRACER_PACK,
  REGION_TRACER_EXCHANGE,
  REGION_TRACER_UNPACK,
  REGION_TRACER_SORT,
  REGION_REDUCTION,
  REGION_BARRIER,
  // A parallel region, as the main thread sees it. The profile counts what is not work as barrier.
  REGION_TEAM,
  REGION_UPLOAD,
  REGION_DOWNLOAD,
  // The host's calls to the GPU. The profile keeps only what the GPU's work does not cover.
  REGION_LAUNCH,
  REGION_SYNCHRONISE,
  REGION_OUTPUT,
  REGION_FILES,
  REGION_COUNT
} Region;

// The loops of the CPU's fused step. Some hold several kernels.
typedef enum {
  LOOP_VISCOSITY_AND_PREDICTOR,
  LOOP_ACCELERATE,
  LOOP_CORRECTOR,
  LOOP_ADVEC_CELL,
  LOOP_ADVEC_MOM,
  LOOP_CALC_DT_AND_RESET,
  FUSED_LOOPS
} FusedLoop;

// A region's work for one cell: its arithmetic, and the values that it reads and writes.
typedef struct {
  double operations, values;
} Cost;

const char *region_name(Region region);

INLINE bool is_tracer_phase(Region region) {
  return region >= REGION_TRACER_PUSH && region <= REGION_TRACER_SORT;
}

// The step holds itself.
Region region_parent(Region region);

END_C_LINKAGE
