// The CFL conditions. dt is the least, over all cells, of:
//
//   sound       0.7·min(dx, dy) / √(c² + 2q/ρ)
//   xvel, yvel  dx / 2|u| and dy / 2|v|, with the mean velocity on the faster face
//   div         0.7 / −∇·u, where the cell is being compressed
//
// A cell's `signal` is the square of its signal speed. The fast arithmetic has these rules too.
#pragma once

#include "kernels/cfl.h"
#include "kernels/cloverleaf/viscosity_pass.h"

// Not infinity, which some floating-point flags assume away.
#define NO_LIMIT DBL_MAX

// a / b, as the arithmetic's set.h rounds it; and what the signal speed then takes.
KERNEL_INLINE real divided_for_dt(real a, Divisor b);
FOLDABLE int signal_operations(void);

KERNEL_INLINE real signal_speed_squared(const Site *at, real sound_speed, real q) {
  return sound_speed * sound_speed + divided_for_dt(2 * q, divisor(get(at, DENSITY, 0, 0)));
}

KERNEL_INLINE Rates rates_at(const StepConstants *step, const Site *at, real signal) {
  const real dx = step->h[X].value, dy = step->h[Y].value;
  const Sides u = side_sums(at, XVEL), v = side_sums(at, YVEL);
  return LITERAL(Rates){signal, flow_along(at, X), flow_along(at, Y),
                        u.left * dy - u.right * dy - v.top * dx + v.bottom * dx};
}

// The operations are the flows, the signal speed and the divergence.
FOLDABLE Pass calc_dt_pass(UNUSED Variant variant) {
  return LITERAL(Pass){
      ON_CELLS,
      {{GAS | SET_OF(SOUND_SPEED) | SET_OF(VISCOSITY), HERE_ONLY}, {VELOCITIES, CORNERS}},
      0,
      8 + signal_operations() + 4};
}

KERNEL_INLINE Rates rates_from_fields(const StepConstants *step, const Site *at) {
  const real sound_speed = get(at, SOUND_SPEED, 0, 0), q = get(at, VISCOSITY, 0, 0);
  return rates_at(step, at, signal_speed_squared(at, sound_speed, q));
}

KERNEL_INLINE CflLimits cfl_limits(const StepConstants *step, Rates rates) {
  const real volume = step->volume.value, dx = step->h[X].value, dy = step->h[Y].value;
  // A negative energy makes the sound speed NaN. larger() then gives TINY, which sets no limit.
  const real signal_speed = larger(root(rates.signal), splat(TINY));
  CflLimits limits = {
      CFL_SAFETY * step->shorter_side / signal_speed,
      volume / larger(rates.xflow * dy, TINY * volume),
      volume / larger(rates.yflow * dx, TINY * volume),
      splat(NO_LIMIT),
  };
  const real compression = divided_for_dt(rates.squeeze, step->twice_volume);
  const mask converges = greater(compression, splat(TINY));
  if (may_need(converges))
    limits.div = choose(converges, CFL_SAFETY * (1 / compression), limits.div);
  return limits;
}
