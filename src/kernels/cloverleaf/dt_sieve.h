// The sieve for CloverLeaf's limits on dt, in a fused step, which has no viscosity field. Nearly
// every cell is far from setting the limit, and upper bounds on its rates show that. So only a few
// work theirs out.
#pragma once

#include "kernels/cloverleaf/calc_dt.h"
#include "kernels/cloverleaf/ideal_gas.h"
#include "kernels/dt_search.h"

// An upper bound on 2q/ρ that needs only the velocities. 2q/ρ is 2·C·ℓ²·s², where ℓ is at most the
// cell's diagonal, and the strain s is at most the sum of the velocity gradients. The bound is
// never taken below its value at C = 2, because it also bounds the compression.
KERNEL_INLINE real viscous_signal_ceiling(const StepConstants *step, const Site *at) {
  const Changes c = changes_at(at);
  const real change =
      magnitude(c.stretch.u) + magnitude(c.stretch.v) + magnitude(c.slip.u) + magnitude(c.slip.v);
  const double scale = VISCOSITY_COEFFICIENT > 2 ? VISCOSITY_COEFFICIENT / 2 : 1;
  return scale * step->diagonal_ratio_squared * (change * change);
}

// Whether a cell can be passed over, judged without working out its viscosity or a root. Its flows
// must be no higher than those seen, and so must its signal speed, for one of two reasons:
//   - even with the bound on the viscosity, it is lower by more than rounding could make up; or
//   - its four corners move alike, so it has no viscosity, and its sound speed is no higher.
// The bound also keeps the `div` limit above the `sound` limit, and shows that the values are
// finite.
KERNEL_INLINE mask is_outdone(const StepConstants *step, const Site *at, real sound_squared,
                              const DtSearch *search) {
  const Gas gas = gas_at(at, 0, 0);
  const real viscous = viscous_signal_ceiling(step, at);
  const Rates rates = rates_at(step, at, sound_squared + viscous);
  const mask is_slower = either(
      less(rates.signal, (1 - 1e-12) * search->highest.signal),
      both(at_most(sound_squared, search->highest_sound_squared), at_most(viscous, splat(0))));
  return both(both(is_slower, flows_are_within(rates, &search->highest)), has_proper_signs(gas));
}

KERNEL_INLINE Rates rates_with_sound(const StepConstants *step, const Site *at,
                                     real sound_squared) {
  const real q = viscosity_at(step, at, FROM_STATE);
  return rates_at(step, at, signal_speed_squared(at, root(sound_squared), q));
}

KERNEL_INLINE Rates rates_from_state(const StepConstants *step, const Site *at) {
  return rates_with_sound(step, at, sound_speed_squared_of(step, gas_at(at, 0, 0)));
}

KERNEL_INLINE bool viscosity_is_within_bound(const StepConstants *step, const Site *at) {
  const real viscous = signal_speed_squared(at, splat(0), viscosity_at(step, at, FROM_STATE));
  const real bound = viscous_signal_ceiling(step, at) + DBL_MIN;
  return !any_lane(both(active_lanes(at), greater(viscous, bound)));
}

KERNEL_INLINE void search_state(const StepConstants *step, const Site *site, DtSearch *search) {
  const real sound_squared = sound_speed_squared_of(step, gas_at(site, 0, 0));
  ASSERT_BOUND(viscosity_is_within_bound(step, site));
  if (USUALLY(every_lane(is_outdone(step, site, sound_squared, search)))) {
    ASSERT_BOUND(state_cannot_win(step, site, search));
    return;
  }
  Site again;
  const Site *at = read_afresh(site, &again);
  search_cell(step, at, rates_with_sound(step, at, sound_squared), search);
  note_sound(at, sound_squared, search);
}

// A rougher test comes first, of half the operations and with no division.

// a·b + c, where the rounding does not matter.
KERNEL_INLINE real product_plus(real a, real b, real c) {
#if HAS_MULTIPLY_ADD
  return multiply_add(a, b, c);
#else
  return a * b + c;
#endif
}

KERNEL_INLINE real sum_of_squares(real a, real b, real c, real d) {
  return product_plus(a, a, product_plus(b, b, product_plus(c, c, d * d)));
}

// Whether 2q/ρ is under `room`. It is viscosity_at() multiplied out, without the floors that could
// only lower it.
KERNEL_INLINE mask viscous_signal_is_under(const StepConstants *step, const Site *at, real room) {
  const Strain s = strain_at(step, at, FROM_STATE);
  const real xx = s.gx * s.gx, yy = s.gy * s.gy;
  const real squeeze = choose(is_compressed_at(step, at), smaller(s.weighted, splat(0)), splat(0));
  const real steepest = larger(xx * step->per_h_squared[X], yy * step->per_h_squared[Y]);
  return both(both(is_positive(room), less(xx + yy, splat(MOST_USUAL))),
              less(2.002 * VISCOSITY_COEFFICIENT * squared(squeeze),
                   room * (xx + yy) * steepest + DBL_MIN));
}

// With D the sum of the squared changes in u and v along the cell's two diagonals:
//   - the strain is at most √(D/2) over the shorter side, so 2q/ρ is at most `viscous`;
//   - `viscous` is at least 4·D, so the `div` limit is looser than the one that it gives;
//   - `flow` + 4·D bounds the squared speed that would give the `xvel` or `yvel` limit.
// A cell with D = 0 has no viscosity, so it can at best tie with an earlier one of the same gas.
// The bound is far too high in a shear layer, so a closer look heeds the pressure gradient too.
KERNEL_INLINE bool cannot_set_limit(const StepConstants *step, const Site *at,
                                    const DtSearch *search, bool looks_closely) {
  const Gas gas = gas_at(at, 0, 0);
  const real u00 = get(at, XVEL, 0, 0), u01 = get(at, XVEL, 0, 1);
  const real v00 = get(at, YVEL, 0, 0), v01 = get(at, YVEL, 0, 1);
  const real changes =
      sum_of_squares(rising(at, XVEL), falling(at, XVEL), rising(at, YVEL), falling(at, YVEL));
  const double coefficient = VISCOSITY_COEFFICIENT > 2 ? VISCOSITY_COEFFICIENT : 2;
  const real viscous = coefficient * step->diagonal_ratio_squared * changes;
  const real flow = (4.0 / 3 * 2 * CFL_SAFETY * CFL_SAFETY) * sum_of_squares(u00, u01, v00, v01);
  const real sound = step->sound_factor * gas.energy;

  const mask is_usual =
      both(both(greater(gas.density, splat(LEAST_USUAL)), less(gas.density, splat(MOST_USUAL))),
           at_most(splat(0), gas.energy));
  const mask is_slow = less(larger(flow, sound) + viscous, search->bar);
  if (LANES > 1 && holds_at(at, both(is_usual, is_slow))) return true;

  const real difference = magnitude(gas.density - search->seen.density) +
                          magnitude(gas.energy - search->seen.energy) + changes;
  const mask ties = both(at_most(difference, splat(0)), less(flow, search->bar));
  if (holds_at(at, both(is_usual, either(is_slow, ties)))) return true;
  if (!looks_closely) return false;

  const mask is_quiet = viscous_signal_is_under(step, at, search->bar - sound);
  return holds_at(at, both(is_usual, both(is_quiet, less(flow + viscous, search->bar))));
}

// The margin covers the rounding of the velocities' differences, which counts for more the thinner
// the cells are.
KERNEL_INLINE void set_bar(const StepConstants *step, DtSearch *search) {
  const real speed = step->shorter_side * (CFL_SAFETY / search->limit.dt);
  search->bar =
      smaller(speed * speed, splat(MOST_USUAL)) * (1 - 1e-12 * step->diagonal_ratio_squared);
}
