#include "fused/loops.h"

#include "kernels/advec_cell.h"
#include "kernels/dt_sieve.h"
#include "kernels/flux_calc.h"
#include "kernels/heat.h"

SHARED_ROW_LOOP pdv_with_viscosity_row(const StepConstants *restrict step,
                                       const Row *restrict row) {
  ALONG_ROW(row, at, viscosity_and_predictor_site(step, at));
}

// The fluxes are stored last, so that they can share their sums of velocities with the corrector.
SITE_INLINE void corrector_and_fluxes_site(const StepConstants *step, const Site *at) {
  const Site top = leading_site(at);
  const real y_flux = volume_flux_at(step, &top, Y);
  put(&top, YSWEPT_VOLUME, swept_volume(step, &top, CORRECTOR, Y, 0));
  if (has_reached(at, 0)) {
    const real x_flux = volume_flux_at(step, at, X);
    const Sides swept = {swept_volume(step, at, CORRECTOR, X, 0),
                         swept_volume(step, at, CORRECTOR, X, 1), get(at, YSWEPT_VOLUME, 0, 0),
                         get(at, YSWEPT_VOLUME, 0, 1)};
    work_site(step, at, net_volume(swept));
    put(at, XVOLUME_FLUX, x_flux);
  }
  put(&top, YVOLUME_FLUX, y_flux);
}

SHARED_ROW_LOOP pdv_with_fluxes_row(const StepConstants *restrict step, const Row *restrict row) {
  const Carried carried = carried_by_corrector();
  MARCH(row, carried, 0, at, corrector_and_fluxes_site(step, at));
}

// The remap leaves memory idle, so each of its four loops asks for one field of the rows to come.
// With a vector under a cache line it would ask twice for each, which costs more than it saves.
INLINE void prefetch(const Site *at, Field field) {
  if (LANES < VALUES_PER_CACHE_LINE) return;
  const View *view = &at->views->upcoming[field - DENSITY];
  __builtin_prefetch(view->base + view->row_offset[at->j - at->views->first_row] + at->i, 0, 2);
}

SITE_INLINE void advec_cell_site(const StepConstants *step, const Site *at, Sweep sweep) {
  const Site ahead = leading_site(at);
  cell_flux_site(step, &ahead, sweep);
  if (!has_reached(at, 0)) return;
  cell_update_site(step, at, sweep);
  prefetch(at, sweep.is_first ? DENSITY : ENERGY);
}

INLINE void march_advec_cell(const StepConstants *step, const Row *row, Sweep sweep) {
  const Carried carried = carried_by_advec_cell(sweep.axis);
  MARCH(row, carried, 0, at, advec_cell_site(step, at, sweep));
}

DEFINE_SWEEP_LOOPS(extern, advec_cell_row, march_advec_cell(step, row, sweep))

// What flows into a node flowed out of the last, so only the first place works that out.
SITE_INLINE void node_mass_from_last_site(const StepConstants *step, const Site *at, Sweep sweep) {
  const Axis axis = sweep.axis;
  const real outflow = node_flux(at, axis, 0);
  put(at, NODE_FLUX, outflow);
  const bool follows = has_reached(at, node_mass_reach(axis).lo[axis] + 1);
  const real inflow = follows ? get_along(at, NODE_FLUX, axis, -1, 0) : node_flux(at, axis, -1);
  put_node_masses(step, at, sweep, inflow, outflow);
}

SITE_INLINE void advec_mom_site(const StepConstants *step, const Site *at, Sweep sweep,
                                bool heats) {
  const Site ahead = leading_site(at);
  node_mass_from_last_site(step, &ahead, sweep);
  // Mixing is a long chain, so where the window has room it does not wait for its flows.
  const Site flows = site_ahead(at, heats && sweep.axis == X ? 1 : 0);
  if (!has_reached(&flows, momentum_flux_reach(sweep.axis).lo[sweep.axis])) return;
  if (heats)
    advected_velocity_site(step, &flows, sweep);
  else
    momentum_flux_site(step, &flows, sweep);
  if (!has_reached(at, 0)) return;
  if (heats)
    mixing_site(step, at, sweep);
  else
    momentum_update_site(step, at, sweep);
  prefetch(at, sweep.is_first ? XVEL : YVEL);
}

INLINE void march_advec_mom(const StepConstants *step, const Row *row, Sweep sweep, bool heats) {
  const Carried carried = carried_by_advec_mom(sweep.axis, heats);
  const int first = node_mass_reach(sweep.axis).lo[sweep.axis];
  MARCH(row, carried, first, at, advec_mom_site(step, at, sweep, heats));
}

DEFINE_SWEEP_LOOPS(extern, advec_mom_row, march_advec_mom(step, row, sweep, false))
DEFINE_SWEEP_LOOPS(extern, advec_mom_row_with_heat, march_advec_mom(step, row, sweep, true))

KERNEL_INLINE void store_node_site(const Site *at) {
  put(at, XVEL, get(at, XVEL, 0, 0));
  put(at, YVEL, get(at, YVEL, 0, 0));
}

KERNEL_INLINE void calc_dt_and_reset_site(const StepConstants *step, const Site *at,
                                          DtSieve *sieve) {
  if (USUALLY(cannot_set_limit(step, at, sieve))) {
    ASSERT_BOUND(state_cannot_win(step, at, &sieve->search));
  } else {
    const Site again = read_afresh(at);
    calc_dt_from_state_site(step, &again, &sieve->search);
    refine_sieve(step, &again, sieve);
  }
  put(at, DENSITY, get(at, DENSITY, 0, 0));
  put(at, ENERGY, get(at, ENERGY, 0, 0));
  store_node_site(at);
}

SHARED_ROW_LOOP calc_dt_with_reset_row(const StepConstants *restrict step,
                                       const Row *restrict row) {
  DtSieve sieve = *(DtSieve *)row->result;
  ALONG_ROW(row, at, calc_dt_and_reset_site(step, at, &sieve));
  *(DtSieve *)row->result = sieve;
}

SHARED_ROW_LOOP store_nodes_row(const StepConstants *restrict step, const Row *restrict row) {
  (void)step;
  ALONG_ROW(row, at, store_node_site(at));
}
