// The loops of the Lagrangian half, for the accurate scheme. The divergence needs its ghosts before
// the predictor reads it, so those two cannot be one.
#pragma once

#include "fused/flux_loops.h"

DEFINE_PASS_ROWS(viscosity, )
DEFINE_PASS_ROWS(pdv_predictor, )

// clang-format off
#define LAGRANGIAN_LOOPS(variant) \
  ALONE(LOOP_VISCOSITY_AND_PREDICTOR, variant, viscosity), \
  ALONE(LOOP_VISCOSITY_AND_PREDICTOR, variant, pdv_predictor), \
  LOOPS_AFTER_PREDICTOR(variant)
// clang-format on
