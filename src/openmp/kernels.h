// The tuned kernels. Each function runs one over a whole patch, as backend.h describes.
#pragma once

#include "host/row_loop.h"
#include "mesh/dt_limit.h"

void tuned_ideal_gas(const Patch *patch, Phase phase);
void tuned_viscosity(const Patch *patch);
DtLimit tuned_calc_dt(const Patch *patch);
void tuned_pdv(const Patch *patch, Phase phase, double dt);
void tuned_accelerate(const Patch *patch, double dt);
void tuned_flux_calc(const Patch *patch, double dt);
void tuned_advec_cell(const Patch *patch, Sweep sweep);
void tuned_advec_mom(const Patch *patch, Sweep sweep);
void tuned_reset_field(const Patch *patch);
void tuned_field_summary(const Patch *patch, Sums *sums);

// calc_dt from the state alone, with the ideal_gas and viscosity that it needs.
DtLimit tuned_calc_dt_from_state(const Patch *patch);

// The loops that the fused step shares with those.
RowFunction accelerate_row, accelerate_forced_row, advec_mom_heating_row;
