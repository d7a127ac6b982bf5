// The kernels as plain loop nests, each over a whole patch, as backend.h describes them.
//
// Their files are compiled once for the `loops` back end. With CLOVER_ON_DEVICE they are compiled
// again, under other names, for `omp-target`.
#pragma once

#include "mesh/dt_limit.h"
#include "mesh/patch.h"
#include "mesh/tracers.h"

#ifdef CLOVER_ON_DEVICE
#define ideal_gas(...) target_ideal_gas(__VA_ARGS__)
#define viscosity(...) target_viscosity(__VA_ARGS__)
#define calc_dt(...) target_calc_dt(__VA_ARGS__)
#define pdv(...) target_pdv(__VA_ARGS__)
#define accelerate(...) target_accelerate(__VA_ARGS__)
#define flux_calc(...) target_flux_calc(__VA_ARGS__)
#define advec_cell(...) target_advec_cell(__VA_ARGS__)
#define advec_mom(...) target_advec_mom(__VA_ARGS__)
#define reset_field(...) target_reset_field(__VA_ARGS__)
#define field_summary(...) target_field_summary(__VA_ARGS__)
#define digest(...) target_digest(__VA_ARGS__)
#define push_tracers(...) target_push_tracers(__VA_ARGS__)
#define arrange_tracers(...) target_arrange_tracers(__VA_ARGS__)
#endif

void ideal_gas(const Patch *patch, Phase phase);
void viscosity(const Patch *patch);
DtLimit calc_dt(const Patch *patch);
void pdv(const Patch *patch, Phase phase, double dt);
void accelerate(const Patch *patch, double dt);
void flux_calc(const Patch *patch, double dt);
void advec_cell(const Patch *patch, Sweep sweep);
void advec_mom(const Patch *patch, Sweep sweep);
void reset_field(const Patch *patch);
void field_summary(const Patch *patch, Sums *sums);
uint64_t digest(const Patch *patch);
void push_tracers(const Patch *patch, const TracerColumns *columns, Phase phase, double dt);
void arrange_tracers(const Patch *patch, const TracerPass *given);
