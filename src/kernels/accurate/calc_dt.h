// The CFL conditions. dt is the least, over all cells, of:
//
//   sound       1 / (√(c² + 2ν)/(0.7·h) + μ/h²)        with h = min(dx, dy)
//   xvel, yvel  dx / 2|u| and dy / 2|v|, with the mean velocity on the faster face
//   div         0.5 / (|∂u/∂x| + |∂v/∂y|)
//
// Without μ there, shocks stripe, and long cells make energy. A cell's `signal` is the speed that
// crosses 0.7·h in that time.
#pragma once

#include "kernels/accurate/viscosity.h"
#include "kernels/cfl.h"

// What μ adds to the signal speed.
KERNEL_INLINE real diffusion_speed(const StepConstants *step, Velocity rate) {
  return -CFL_SAFETY / step->shorter_side * minus_diffusivity(step, rate);
}

KERNEL_INLINE real squeeze_of(Velocity rate) {
  return magnitude(rate.u) + magnitude(rate.v);
}

// It reads the density to see that the state is physical.
FOLDABLE Pass calc_dt_pass(UNUSED Variant variant) {
  return LITERAL(Pass){ON_CELLS, {{GAS, HERE_ONLY}, {VELOCITIES, CORNERS}}, 0, 6 + 8 + 5};
}

KERNEL_INLINE Rates rates_from_fields(const StepConstants *step, const Site *at) {
  const Velocity rate = stretching(step, at);
  const real speed = root(sound_speed_squared(step, at) + 2 * specific_viscosity(step, rate));
  return LITERAL(Rates){speed + diffusion_speed(step, rate), flow_along(at, X), flow_along(at, Y),
                        squeeze_of(rate)};
}

// A rate of zero gives an infinite limit.
KERNEL_INLINE CflLimits cfl_limits(const StepConstants *step, Rates rates) {
  const real dx = step->h[X].value, dy = step->h[Y].value;
  return LITERAL(CflLimits){CFL_SAFETY * step->shorter_side / rates.signal, dx / rates.xflow,
                            dy / rates.yflow, 0.5 / rates.squeeze};
}
