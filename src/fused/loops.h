// The row loops of the fused step. Each runs several passes at once. Only stages.c includes this.
#pragma once

#if defined(CLOVER_ACCURATE)
#include "fused/accurate_loops.h"
#elif defined(CLOVER_FAST)
#include "fused/fast_loops.h"
#else
#include "fused/cloverleaf_loops.h"
#endif

// The remap leaves memory idle, so each of its four loops asks for one field of the rows to come.
// With a vector under a cache line it would ask twice for each, which costs more than it saves.
INLINE void prefetch(const Site *at, Field field) {
  if (LANES < VALUES_PER_CACHE_LINE) return;
  const View *view = &at->views->upcoming[field - DENSITY];
  __builtin_prefetch(view->base + view->row_offset[at->j - at->views->first_row] + at->i, 0, 2);
}

INLINE Carried carried_by_advec_cell(Variant variant) {
  const Axis axis = axis_in(variant);
  return (Carried){axis, .ahead = advec_cell_flux_pass(variant).writes,
                   .stored = SET_OF(mass_flux(axis))};
}

SITE_INLINE void advec_cell_site(const StepConstants *step, const Site *at, Variant variant) {
  const Site ahead = leading_site(at);
  advec_cell_flux_site(step, &ahead, variant);
  if (!has_reached(at, 0)) return;
  advec_cell_update_site(step, at, variant);
  prefetch(at, variant & FIRST_SWEEP ? DENSITY : ENERGY);
}

DEFINE_ROW_LOOPS(advec_cell_row, advec_cell_flux_variants,
                 MARCH(row, carried_by_advec_cell(variant), 0, at,
                       advec_cell_site(step, at, variant)))

// The nodes' masses and flows start one place before the box.
enum { FIRST_NODE = -1 };

INLINE Carried carried_by_advec_mom(Variant variant) {
  const Axis axis = axis_in(variant);
  const Pass update = advec_mom_update_pass(variant);
  Carried carried = {axis, .ahead = advec_mom_mass_pass(variant).writes};
#pragma GCC unroll 8
  for (int k = 0; k < MAX_READS; k++)
    if (update.reads[k].stencil.lo[axis] < 0) carried.behind |= update.reads[k].fields;
  return carried;
}

// What flows into a node flowed out of the last, so only the first place works that out.
SITE_INLINE void node_mass_from_last_site(const StepConstants *step, const Site *at,
                                          Variant variant) {
  const Axis axis = axis_in(variant);
  const real outflow = node_flux(step, at, variant, 0);
  put(at, NODE_FLUX, outflow);
  const bool follows = has_reached(at, FIRST_NODE + 1);
  const real inflow =
      follows ? get_along(at, NODE_FLUX, axis, -1, 0) : node_flux(step, at, variant, -1);
  put_node_masses(step, at, variant, inflow, outflow);
}

SITE_INLINE void advec_mom_site(const StepConstants *step, const Site *at, Variant variant) {
  const Site ahead = leading_site(at);
  node_mass_from_last_site(step, &ahead, variant);
  // With heat the update is a long chain, so where the window has room it does not wait for its
  // flows.
  const Site flows = site_ahead(at, variant & HEATS && axis_in(variant) == X ? 1 : 0);
  if (!has_reached(&flows, FIRST_NODE)) return;
  advec_mom_flow_site(step, &flows, variant);
  if (!has_reached(at, 0)) return;
  advec_mom_update_site(step, at, variant);
  prefetch(at, variant & FIRST_SWEEP ? XVEL : YVEL);
}

DEFINE_ROW_LOOPS(advec_mom_row, advec_mom_variants,
                 MARCH(row, carried_by_advec_mom(variant), FIRST_NODE, at,
                       advec_mom_site(step, at, variant)))

DEFINE_PASS_ROWS(advec_mom_heating, )

// The stores come last, or each would make the compiler load the next value again.
SITE_INLINE bool sift_and_store_site(const StepConstants *step, const Site *at,
                                     const DtSearch *search) {
#define LOAD(field, ...) const real field##_value = get(at, field, 0, 0);
#define STORE(field, ...) put(at, field, field##_value);
  STATE_TABLE(LOAD)
  const bool is_passed_over = cannot_set_limit(step, at, search, false);
  ASSERT_BOUND(!is_passed_over || state_cannot_win(step, at, search));
  STATE_TABLE(STORE)
  return is_passed_over;
}

// Of a piece of a row, each by its distance from the start.
enum { MOST_SUSPECTS = 256 };

static __attribute__((noinline)) void search_suspects(const StepConstants *restrict step,
                                                      const Row *restrict piece,
                                                      const short *suspect, int count) {
  DtSearch search = *(DtSearch *)piece->result;
  for (int k = 0; k < count; k++) {
    const int i = piece->box.lo[X] + suspect[k];
    const Site at = {piece->views, i, piece->box.lo[Y],
                     .lanes = min_int(piece->box.hi[X] - i, LANES)};
    calc_dt_from_state_site(step, &at, &search);
  }
  *(DtSearch *)piece->result = search;
}

// It reads the step's results as the state, and stores them. Its result is a DtSearch. The few
// vectors that might set the limit are searched afterwards, which leaves this loop its registers.
ROW_LOOP calc_dt_with_reset_row(const StepConstants *restrict step, const Row *restrict row) {
  const Box all = row->box;
  for (int j = all.lo[Y]; j < all.hi[Y]; j++) {
    for (int i = all.lo[X]; i < all.hi[X]; i += MOST_SUSPECTS * LANES) {
      const Box box = box_from(i, min_int(i + MOST_SUSPECTS * LANES, all.hi[X]), j, j + 1);
      const Row piece = {row->views, box, row->result, false};
      const DtSearch before = *(DtSearch *)row->result;
      short suspect[MOST_SUSPECTS];
      int count = 0;
      ALONG_ROW(&piece, at,
                USUALLY(sift_and_store_site(step, at, &before))
                    ? 0
                    : (suspect[count++] = (short)(at->i - i)));
      if (count > 0) search_suspects(step, &piece, suspect, count);
    }
  }
}
