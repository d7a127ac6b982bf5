// calc_dt as the tuned CPU and GPU back ends do it: they work out the limits of only a few cells.
//
// Turning rates into limits takes four divisions, so each lane remembers the highest rates that it
// has seen, and passes over any cell that exceeds none of them. Such a cell could at best tie. A
// tie goes to the earlier cell, so cells must be visited in order of j and then i. The same search
// checks that the state is still physical.
#pragma once

#include "kernels/cfl.h"

// The scheme's calc_dt.h comes before this, and gives rates_from_fields() and cfl_limits(). These
// are in its dt_sieve.h, for a fused step, which has only the state.
KERNEL_INLINE Rates rates_from_state(const StepConstants *step, const Site *at);
KERNEL_INLINE void search_state(const StepConstants *step, const Site *at, DtSearch *search);
// A cheap test that most cells pass. It takes no branch on a GPU unless it looks closely.
KERNEL_INLINE bool cannot_set_limit(const StepConstants *step, const Site *at,
                                    const DtSearch *search, bool looks_closely);
// Brings that test up to the search's limit.
KERNEL_INLINE void set_bar(const StepConstants *step, DtSearch *search);

// Within these, no step of a sieve overflows, or underflows enough to matter.
#define LEAST_USUAL 1e-100
#define MOST_USUAL 1e100

KERNEL_INLINE mask flows_are_within(Rates rates, const Rates *highest) {
  return both(at_most(rates.xflow, highest->xflow), at_most(rates.yflow, highest->yflow));
}

KERNEL_INLINE mask has_proper_signs(Gas gas) {
  return both(is_positive(gas.density), at_most(splat(0), gas.energy));
}

// The squeeze draws on all eight velocities, so it is finite only if they are. An energy below zero
// is allowed: the scheme undershoots ahead of a shock in cold gas, and usually recovers.
KERNEL_INLINE mask is_physical(Gas gas, Rates rates) {
  const real sizes = gas.density + magnitude(gas.energy) + magnitude(rates.squeeze);
  return both(less(sizes, splat(INFINITY)), is_positive(gas.density));
}

KERNEL_INLINE void consider(DtSearch *search, const Site *at, Control control, real dt) {
  dt = choose(active_lanes(at), dt, splat(INFINITY));
  if (!any_lane(at_most(dt, splat(search->limit.dt)))) return;
  for (int k = 0; k < LANES; k++)
    search->limit = tighter(limit_of(lane(dt, k), control, (int)at->i + k, at->j), search->limit);
}

KERNEL_INLINE void consider_rates(const StepConstants *step, const Site *at, Rates rates,
                                  DtSearch *search) {
  const CflLimits limits = cfl_limits(step, rates);
  consider(search, at, CONTROL_SOUND, limits.sound);
  consider(search, at, CONTROL_XVEL, limits.xvel);
  consider(search, at, CONTROL_YVEL, limits.yvel);
  consider(search, at, CONTROL_DIV, limits.div);
}

// A debug build works out every cell that was passed over, so that a change to the physics which
// breaks one of the bounds here is caught where it happens.
#if defined(NDEBUG) || defined(IS_CUDA_OR_HIP)
#define ASSERT_BOUND(condition) (void)sizeof(condition)
#else
#define ASSERT_BOUND(condition) assert(condition)
#endif

KERNEL_INLINE bool cannot_win(const StepConstants *step, const Site *at, Rates rates,
                              const DtSearch *search) {
  DtSearch trial = *search;
  consider_rates(step, at, rates, &trial);
  return !is_tighter(trial.limit, search->limit);
}

KERNEL_INLINE void raise_highest(real *highest, real rate, mask where) {
  *highest = choose(where, larger(rate, *highest), *highest);
}

KERNEL_INLINE void search_cell(const StepConstants *step, const Site *at, Rates rates,
                               DtSearch *search) {
  Rates *highest = &search->highest;
  const Gas gas = gas_at(at, 0, 0);
  const mask physical = is_physical(gas, rates);
  const mask is_ordinary =
      both(both(at_most(rates.signal, highest->signal), at_most(rates.squeeze, highest->squeeze)),
           flows_are_within(rates, highest));
  if (every_lane(both(both(is_ordinary, physical), has_proper_signs(gas)))) {
    ASSERT_BOUND(cannot_win(step, at, rates, search));
    return;
  }

  consider(search, at, CONTROL_BREAKDOWN, choose(physical, splat(INFINITY), splat(-1)));
  consider_rates(step, at, rates, search);
  const mask active = active_lanes(at);
  if (any_lane(both(active, is_negative(gas.energy)))) search->limit.has_negative_energy = true;
  raise_highest(&highest->signal, rates.signal, active);
  raise_highest(&highest->xflow, rates.xflow, active);
  raise_highest(&highest->yflow, rates.yflow, active);
  raise_highest(&highest->squeeze, rates.squeeze, active);
}

KERNEL_INLINE void calc_dt_site(const StepConstants *step, const Site *at, DtSearch *search) {
  search_cell(step, at, rates_from_fields(step, at), search);
}

KERNEL_INLINE void note_sound(const Site *at, real sound_squared, DtSearch *search) {
  raise_highest(&search->highest_sound_squared, sound_squared,
                both(active_lanes(at), less(sound_squared, splat(INFINITY))));
}

KERNEL_INLINE bool state_cannot_win(const StepConstants *step, const Site *at,
                                    const DtSearch *search) {
  return cannot_win(step, at, rates_from_state(step, at), search);
}

// A search that has seen no cell, but has a limit to beat.
KERNEL_INLINE DtSearch search_under(const StepConstants *step, DtLimit limit) {
  DtSearch search = new_search();
  search.limit = limit;
  set_bar(step, &search);
  return search;
}

KERNEL_INLINE void calc_dt_from_state_site(const StepConstants *step, const Site *at,
                                           DtSearch *search) {
  if (cannot_set_limit(step, at, search, true)) {
    ASSERT_BOUND(state_cannot_win(step, at, search));
    return;
  }
  search_state(step, at, search);
  set_bar(step, search);
  const Gas gas = gas_at(at, 0, 0);
  search->seen.density = choose(active_lanes(at), gas.density, search->seen.density);
  search->seen.energy = choose(active_lanes(at), gas.energy, search->seen.energy);
}
