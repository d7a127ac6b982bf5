// The tuned kernels. Each function runs one over a whole patch, as backend.h describes.
// Each stage is a part of one, for the fused pipeline.
#pragma once

#include "mesh/dt_limit.h"
#include "openmp/row_loop.h"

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

// The volume that each face sweeps in the corrector, which the pipeline works out once for the two
// cells. It borrows the name of a field that is not in use until the remap.
INLINE Field swept_field(Axis axis) {
  return mass_flux(axis);
}

// The stages take what pressure they need straight from the state.
Stage viscosity_and_predictor_stage(void);
Stage accelerate_stage(bool is_forced);
Stage corrector_stage(void);
Stage flux_calc_stage(Axis axis);
Stage cell_flux_stage(Sweep sweep);
Stage cell_update_stage(Sweep sweep);
Stage node_mass_stage(Sweep sweep);
Stage momentum_flux_stage(Sweep sweep);
Stage momentum_update_stage(Sweep sweep);
Stage advected_velocity_stage(Sweep sweep);
Stage mixing_stage(Sweep sweep);
Stage heating_stage(void);
Stage reset_nodes_stage(void);
// A row's result is a DtSieve.
Stage calc_dt_and_reset_stage(void);
