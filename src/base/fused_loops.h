// The loops of the CPU's fused step, as the profile tells of them. Some hold several kernels.
#pragma once

typedef enum {
  LOOP_VISCOSITY_AND_PREDICTOR,
  LOOP_ACCELERATE,
  LOOP_VOLUME_FLUX,
  LOOP_CORRECTOR,
  LOOP_CELL_FLUX,
  LOOP_CELL_UPDATE,
  LOOP_NODE_MASS,
  LOOP_MOMENTUM_FLUX,
  LOOP_MOMENTUM_UPDATE,
  LOOP_CALC_DT_AND_RESET,
  FUSED_LOOPS
} FusedLoop;
