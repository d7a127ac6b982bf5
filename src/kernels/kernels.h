// The kernels as plain loop nests, each over a whole patch, as backend.h describes them.
// With CLOVER_ON_DEVICE they are compiled again, under other names, for `omp-target`.
#pragma once

#include "lanes/arithmetic.h"
#include "mesh/dt_limit.h"
#include "mesh/patch.h"
#include "mesh/tracers.h"

void OWN_NAME(ideal_gas)(const Patch *patch, Phase phase);
void OWN_NAME(viscosity)(const Patch *patch);
DtLimit OWN_NAME(calc_dt)(const Patch *patch);
void OWN_NAME(pdv)(const Patch *patch, Phase phase, double dt);
void OWN_NAME(accelerate)(const Patch *patch, double dt);
void OWN_NAME(flux_calc)(const Patch *patch, double dt, Axis first_sweep);
void OWN_NAME(advec_cell)(const Patch *patch, double dt, Sweep sweep);
void OWN_NAME(advec_mom)(const Patch *patch, Sweep sweep);
void OWN_NAME(reset_field)(const Patch *patch);
void OWN_NAME(field_summary)(const Patch *patch, Sums *sums);
uint64_t OWN_NAME(digest)(const Patch *patch);
void OWN_NAME(push_tracers)(const Patch *patch, const TracerColumns *columns, Phase phase,
                            double dt);
void OWN_NAME(arrange_tracers)(const Patch *patch, const TracerPass *given);
