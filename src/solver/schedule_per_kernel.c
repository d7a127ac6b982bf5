// The kernels in turn, each over whole fields, with halo exchanges between them.
#include "solver/schedule.h"

static FieldSet fields(const Solver *solver) {
  return solver->facts.fields;
}

// Also leaves the pressure and viscosity that the next step starts from.
static DtLimit find_limit(Solver *solver) {
  const Kernels *run = solver->kernels;
  const Patch *patch = &solver->patch;
  run->ideal_gas(patch, PREDICTOR);
  halo_exchange(solver->halo, SET_OF(PRESSURE), 1);
  run->viscosity(patch);
  return run->calc_dt(patch);
}

static void remap(Solver *solver, Sweep sweep) {
  const FieldSet fluxes = sweep.is_first ? SET_OF(XVOLUME_FLUX) | SET_OF(YVOLUME_FLUX) : 0;
  halo_exchange(solver->halo, NEW_STATE_FIELDS | fluxes, KERNEL_REACH);
  solver->kernels->advec_cell(&solver->patch, sweep);
  halo_exchange(solver->halo, SET_OF(NEW_DENSITY) | SET_OF(mass_flux(sweep.axis)), KERNEL_REACH);
  solver->kernels->advec_mom(&solver->patch, sweep);
}

static DtLimit advance(Solver *solver, double dt, Axis first_sweep) {
  const Kernels *run = solver->kernels;
  const Patch *patch = &solver->patch;
  run->pdv(patch, PREDICTOR, dt);
  run->ideal_gas(patch, CORRECTOR);
  halo_exchange(solver->halo, solver->facts.around_nodes, 1);
  run->accelerate(patch, dt);
  run->flux_calc(patch, dt, first_sweep);
  run->pdv(patch, CORRECTOR, dt);
  remap(solver, sweep_of(first_sweep, true));
  remap(solver, sweep_of(across(first_sweep), false));
  run->reset_field(patch);
  return find_limit(solver);
}

const Schedule per_kernel_schedule = {"per-kernel", fields, find_limit, advance};
