// calc_dt as the tuned CPU and GPU back ends do it: they work out the limits of only a few cells.
#pragma once

#include "kernels/cloverleaf/calc_dt.h"

// A search for the tightest limit. Turning rates into limits takes a root and four divisions, so
// each lane remembers the highest rates that it has seen, and passes over any cell that exceeds
// none of them. Such a cell could at best tie. A tie goes to the earlier cell, so cells must be
// visited in order of j and then i.
typedef struct {
  Rates highest;
  // For the quicker tests of dt_sieve.h:
  real highest_sound_squared; // before its root is rounded
  real bar;                   // a little under the squared signal speed that would give the limit
  Gas seen;                   // in each lane, that of a cell which has been searched
  DtLimit limit;
} DtSearch;

KERNEL_INLINE DtSearch new_search(void) {
  return LITERAL(DtSearch){{splat(-1), splat(-1), splat(-1), splat(0)},
                           splat(-1),
                           splat(0),
                           {splat(0), splat(0)},
                           no_limit()};
}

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
      both(both(at_most(rates.signal_speed_squared, highest->signal_speed_squared),
                at_most(rates.squeeze, highest->squeeze)),
           flows_are_within(rates, highest));
  if (every_lane(both(both(is_ordinary, physical), has_proper_signs(gas)))) {
    ASSERT_BOUND(cannot_win(step, at, rates, search));
    return;
  }

  consider(search, at, CONTROL_BREAKDOWN, choose(physical, splat(INFINITY), splat(-1)));
  consider_rates(step, at, rates, search);
  const mask active = active_lanes(at);
  if (any_lane(both(active, is_negative(gas.energy)))) search->limit.has_negative_energy = true;
  raise_highest(&highest->signal_speed_squared, rates.signal_speed_squared, active);
  raise_highest(&highest->xflow, rates.xflow, active);
  raise_highest(&highest->yflow, rates.yflow, active);
  raise_highest(&highest->squeeze, rates.squeeze, active);
}

KERNEL_INLINE void calc_dt_site(const StepConstants *step, const Site *at, DtSearch *search) {
  search_cell(step, at, rates_from_fields(step, at), search);
}
