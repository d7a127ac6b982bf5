// What every scheme's limits on dt are made of.
#pragma once

#include "sites/site.h"

#define CFL_SAFETY 0.7

// What a cell's four limits are worked out from. The higher a rate is, the tighter its limit.
typedef struct {
  real signal_speed_squared, xflow, yflow, squeeze;
} Rates;

typedef struct {
  real sound, xvel, yvel, div;
} CflLimits;
