// The CFL conditions. dt is the least, over all cells, of:
//
//   sound       0.7·h / √(c² + 2ν)        with h = min(dx, dy)
//   xvel, yvel  dx / 2|u| and dy / 2|v|, with the mean velocity on the faster face
//   div         0.5 / (|∂u/∂x| + |∂v/∂y|)
#pragma once

#include "kernels/accurate/viscosity.h"
#include "kernels/cfl.h"

// c², which an energy below zero leaves at zero.
KERNEL_INLINE real sound_speed_squared(const StepConstants *step, const Site *at) {
  return step->sound_factor * larger(get(at, ENERGY, 0, 0), splat(0));
}

KERNEL_INLINE real squeeze_of(Velocity rate) {
  return magnitude(rate.u) + magnitude(rate.v);
}

// It reads the density to see that the state is physical.
FOLDABLE Pass calc_dt_pass(UNUSED Variant variant) {
  return LITERAL(Pass){ON_CELLS, {{GAS, HERE_ONLY}, {VELOCITIES, CORNERS}}, 0, 6 + 8 + 2};
}

KERNEL_INLINE Rates rates_from_fields(const StepConstants *step, const Site *at) {
  const Velocity rate = stretching(step, at);
  return LITERAL(Rates){sound_speed_squared(step, at) + 2 * specific_viscosity(step, rate),
                        flow_along(at, X), flow_along(at, Y), squeeze_of(rate)};
}

// A rate of zero gives an infinite limit.
KERNEL_INLINE CflLimits cfl_limits(const StepConstants *step, Rates rates) {
  const real dx = step->h[X].value, dy = step->h[Y].value;
  return LITERAL(CflLimits){CFL_SAFETY * smaller(dx, dy) / root(rates.signal), dx / rates.xflow,
                            dy / rates.yflow, 0.5 / rates.squeeze};
}
