// The sieve for the accurate scheme's limits on dt. A cell's rates are cheap, so it holds them to
// those that would give the limit so far, and takes no root or division.
#pragma once

#include "kernels/accurate/calc_dt.h"
#include "kernels/dt_search.h"

KERNEL_INLINE Rates rates_from_state(const StepConstants *step, const Site *at) {
  return rates_from_fields(step, at);
}

KERNEL_INLINE void search_state(const StepConstants *step, const Site *at, DtSearch *search) {
  calc_dt_site(step, at, search);
  note_sound(at, sound_speed_squared(step, at), search);
}

// A rate that is under these by more than rounding cannot even tie. The bar is a speed.
KERNEL_INLINE void set_bar(const StepConstants *step, DtSearch *search) {
  const real dx = step->h[X].value, dy = step->h[Y].value, most = splat(MOST_USUAL);
  const real rate = splat((1 - 1e-12) / search->limit.dt);
  Rates *highest = &search->highest;
  search->bar = smaller(CFL_SAFETY * step->shorter_side * rate, most);
  highest->xflow = larger(smaller(dx * rate, most), highest->xflow);
  highest->yflow = larger(smaller(dy * rate, most), highest->yflow);
  highest->squeeze = larger(smaller(0.5 * rate, most), highest->squeeze);
}

// A cell that is not being squeezed can at best tie with an earlier one whose sound is as fast. The
// squeeze draws on all eight velocities, so it also shows that they are finite.
KERNEL_INLINE bool cannot_set_limit(const StepConstants *step, const Site *at,
                                    const DtSearch *search, UNUSED bool looks_closely) {
  const Gas gas = gas_at(at, 0, 0);
  const Velocity rate = stretching(step, at);
  const real sound = step->sound_factor * gas.energy, diffusion = diffusion_speed(step, rate);
  const real room = search->bar - diffusion;
  const mask is_slow = less(sound + 2 * specific_viscosity(step, rate), room * magnitude(room));
  const mask ties =
      both(at_most(diffusion, splat(0)), at_most(sound, search->highest_sound_squared));

  const Rates rates = {sound, flow_along(at, X), flow_along(at, Y), squeeze_of(rate)};
  const mask is_calm = both(flows_are_within(rates, &search->highest),
                            at_most(rates.squeeze, search->highest.squeeze));
  const mask is_usual = both(has_proper_signs(gas), less(gas.density, splat(INFINITY)));
  return holds_at(at, both(either(is_slow, ties), both(is_calm, is_usual)));
}
