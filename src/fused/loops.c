#include "fused/loops.h"

#include "fused/dt_sieve.h"
#include "kernels/flux_calc.h"

SHARED_ROW_LOOP pdv_with_viscosity_row(const StepConstants *restrict step,
                                       const Row *restrict row) {
  ALONG_ROW(row, at, viscosity_and_predictor_site(step, at));
}

KERNEL_INLINE void flux_and_swept_site(const StepConstants *step, const Site *at, Axis axis) {
  const real swept = swept_volume(step, at, CORRECTOR, axis, 0);
  flux_calc_site(step, at, axis);
  put(at, swept_field(axis), swept);
}

SHARED_ROW_LOOP flux_calc_with_faces_row_x(const StepConstants *restrict step,
                                           const Row *restrict row) {
  ALONG_ROW(row, at, flux_and_swept_site(step, at, X));
}

SHARED_ROW_LOOP flux_calc_with_faces_row_y(const StepConstants *restrict step,
                                           const Row *restrict row) {
  ALONG_ROW(row, at, flux_and_swept_site(step, at, Y));
}

KERNEL_INLINE void corrector_from_faces_site(const StepConstants *step, const Site *at) {
  const Sides swept = {get(at, XSWEPT_VOLUME, 0, 0), get(at, XSWEPT_VOLUME, 1, 0),
                       get(at, YSWEPT_VOLUME, 0, 0), get(at, YSWEPT_VOLUME, 0, 1)};
  const real stress = stress_over_density(at, get(at, PRESSURE, 0, 0), get(at, VISCOSITY, 0, 0));
  put_new_gas(at, worked_gas(step, at, net_volume(swept), stress));
}

SHARED_ROW_LOOP pdv_from_faces_row(const StepConstants *restrict step, const Row *restrict row) {
  ALONG_ROW(row, at, corrector_from_faces_site(step, at));
}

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
