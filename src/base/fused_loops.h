// The loops of the CPU's fused step, as the profile tells of them. Some hold several kernels.
#pragma once

typedef enum {
  LOOP_VISCOSITY_AND_PREDICTOR,
  LOOP_ACCELERATE,
  LOOP_CORRECTOR,
  LOOP_ADVEC_CELL,
  LOOP_ADVEC_MOM,
  LOOP_CALC_DT_AND_RESET,
  FUSED_LOOPS
} FusedLoop;
