// The kernels in turn, each over whole fields, with halo exchanges between them.
#include "solver/schedule.h"

static FieldSet fields(const Solver *solver) {
  const FieldSet fluxes = SET_OF(XMOMENTUM_FLUX) | SET_OF(YMOMENTUM_FLUX);
  const FieldSet for_heat = SET_OF(ADVECTED_XVEL) | SET_OF(ADVECTED_YVEL) | SET_OF(HEAT);
  const FieldSet unused = solver->patch.conserves_energy ? fluxes : for_heat;
  return ALL_FIELDS & ~(unused | SET_OF(YSWEPT_VOLUME));
}

static double host_bytes(const Solver *solver) {
  (void)solver;
  return 0;
}

// Also leaves the pressure and viscosity that the next step starts from.
static DtLimit find_limit(Solver *solver) {
  const Backend *run = solver->backend;
  const Patch *patch = &solver->patch;
  run->ideal_gas(patch, PREDICTOR);
  halo_exchange(solver->halo, SET_OF(PRESSURE), 1);
  run->viscosity(patch);
  return run->calc_dt(patch);
}

static void remap(Solver *solver, Sweep sweep) {
  const FieldSet fluxes = sweep.is_first ? SET_OF(XVOLUME_FLUX) | SET_OF(YVOLUME_FLUX) : 0;
  halo_exchange(solver->halo, NEW_STATE_FIELDS | fluxes, KERNEL_REACH);
  solver->backend->advec_cell(&solver->patch, sweep);
  halo_exchange(solver->halo, SET_OF(NEW_DENSITY) | SET_OF(mass_flux(sweep.axis)), KERNEL_REACH);
  solver->backend->advec_mom(&solver->patch, sweep);
}

static DtLimit advance(Solver *solver, double dt, Axis first_sweep) {
  const Backend *run = solver->backend;
  const Patch *patch = &solver->patch;
  run->pdv(patch, PREDICTOR, dt);
  run->ideal_gas(patch, CORRECTOR);
  const FieldSet for_outflow = has_outflow(&patch->chunk) ? SET_OF(ENERGY) : 0;
  halo_exchange(solver->halo, SET_OF(DENSITY) | SET_OF(PRESSURE) | SET_OF(VISCOSITY) | for_outflow,
                1);
  run->accelerate(patch, dt);
  run->pdv(patch, CORRECTOR, dt);
  run->flux_calc(patch, dt);
  remap(solver, sweep_of(first_sweep, true));
  remap(solver, sweep_of(across(first_sweep), false));
  run->reset_field(patch);
  return find_limit(solver);
}

// find_limit() has left them.
static void derive(Solver *solver) {
  (void)solver;
}

const Schedule per_kernel_schedule = {"per-kernel", fields,  host_bytes,
                                      find_limit,   advance, derive};
