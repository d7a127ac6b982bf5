// The kernels in turn, each over whole fields, with halo exchanges between them.
#include "solver/schedule.h"

static FieldSet fields(const Solver *solver) {
  return solver->facts.fields;
}

// What the kernel's first call reads beyond the rank's own values, if anything.
static void exchange_for(Solver *solver, Region kernel) {
  const FieldSet read = solver->facts.read_beyond[kernel];
  if (read) halo_exchange(solver->halo, read, 1);
}

// Also leaves the pressure and viscosity that the next step starts from.
static DtLimit find_limit(Solver *solver) {
  const Kernels *run = solver->kernels;
  const Patch *patch = &solver->patch;
  run->ideal_gas(patch, PREDICTOR);
  exchange_for(solver, REGION_VISCOSITY);
  run->viscosity(patch);
  return run->calc_dt(patch);
}

static void remap(Solver *solver, double dt, Sweep sweep) {
  const FieldSet fluxes = sweep.is_first ? SET_OF(XVOLUME_FLUX) | SET_OF(YVOLUME_FLUX) : 0;
  halo_exchange(solver->halo, NEW_STATE_FIELDS | fluxes, KERNEL_REACH);
  solver->kernels->advec_cell(&solver->patch, dt, sweep);
  halo_exchange(solver->halo, SET_OF(NEW_DENSITY) | SET_OF(mass_flux(sweep.axis)), KERNEL_REACH);
  solver->kernels->advec_mom(&solver->patch, sweep);
}

static DtLimit advance(Solver *solver, double dt, Axis first_sweep) {
  const Kernels *run = solver->kernels;
  const Patch *patch = &solver->patch;
  exchange_for(solver, REGION_PDV);
  run->pdv(patch, PREDICTOR, dt);
  run->ideal_gas(patch, CORRECTOR);
  exchange_for(solver, REGION_ACCELERATE);
  run->accelerate(patch, dt);
  run->flux_calc(patch, dt, first_sweep);
  run->pdv(patch, CORRECTOR, dt);
  remap(solver, dt, sweep_of(first_sweep, true));
  remap(solver, dt, sweep_of(across(first_sweep), false));
  run->reset_field(patch);
  return find_limit(solver);
}

const Schedule per_kernel_schedule = {"per-kernel", fields, find_limit, advance};
