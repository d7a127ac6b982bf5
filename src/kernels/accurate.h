// Where the accurate scheme differs from CloverLeaf's in the fast arithmetic. The kernels call
// these if IS_ACCURATE. Each gives a mirror image the same bits, and none has a floor with a unit.
#pragma once

#include "kernels/cfl.h"
#include "kernels/ideal_gas.h"

// ∂u/∂x and ∂v/∂y in a cell.
KERNEL_INLINE Velocity stretching(const StepConstants *step, const Site *at) {
  const Sides u = side_sums(at, XVEL), v = side_sums(at, YVEL);
  return LITERAL(Velocity){over(u.right - u.left, step->twice_h[X]),
                           over(v.top - v.bottom, step->twice_h[Y])};
}

// q/ρ, from the cell's own corners alone:  ν = 2·min(∇·u, 0)·(dx²·min(∂u/∂x, 0) + dy²·min(∂v/∂y,
// 0))
KERNEL_INLINE real specific_viscosity(const StepConstants *step, const Site *at) {
  const Velocity rate = stretching(step, at);
  return smaller(rate.u + rate.v, splat(0)) *
         (step->twice_h_squared[X] * smaller(rate.u, splat(0)) +
          step->twice_h_squared[Y] * smaller(rate.v, splat(0)));
}

KERNEL_INLINE Rates accurate_rates(const StepConstants *step, const Site *at) {
  const Sides u = side_sums(at, XVEL), v = side_sums(at, YVEL);
  const Velocity rate = stretching(step, at);
  return LITERAL(Rates){
      step->sound_factor * larger(get(at, ENERGY, 0, 0), splat(0)) +
          2 * specific_viscosity(step, at),
      larger(magnitude(u.left), magnitude(u.right)),
      larger(magnitude(v.bottom), magnitude(v.top)),
      magnitude(rate.u) + magnitude(rate.v),
  };
}

// A rate of zero gives an infinite limit.
KERNEL_INLINE CflLimits accurate_limits(const StepConstants *step, Rates rates) {
  const real dx = step->h[X].value, dy = step->h[Y].value;
  return LITERAL(CflLimits){CFL_SAFETY * smaller(dx, dy) / root(rates.signal_speed_squared),
                            dx / rates.xflow, dy / rates.yflow, 0.5 / rates.squeeze};
}

// The stress acts on the mesh as it will lie at the half step. This is what the turning of the
// mesh's lines, by one component of the velocity, adds to the force along the other.
KERNEL_INLINE real turning(const StepConstants *step, const Site *at, Around p, Field velocity) {
  const real own = get(at, velocity, 0, 0);
  const real north = (p.ne - p.nw) * (get(at, velocity, 0, 1) - own);
  const real south = (p.se - p.sw) * (own - get(at, velocity, 0, -1));
  const real east = (p.ne - p.se) * (get(at, velocity, 1, 0) - own);
  const real west = (p.nw - p.sw) * (own - get(at, velocity, -1, 0));
  return step->courant_product * ((north + south) - (east + west));
}

// A component of a node's velocity, summed over the step's start and end.
KERNEL_INLINE real both_ends(const Site *at, Field velocity, Axis axis, int along, int across_it) {
  return get_along(at, velocity, axis, along, across_it) +
         get_along(at, new_field(velocity), axis, along, across_it);
}

// What a face sweeps, which turns as it moves. The face is as in swept_volume(). How the corner
// between two faces is shared depends on which the remap moves back first.
KERNEL_INLINE real accurate_swept_volume(const StepConstants *step, const Site *at,
                                         Axis first_sweep, Axis axis, int side) {
  const Field a = velocity_along(first_sweep), b = velocity_along(across(first_sweep));
  const real a_sum = both_ends(at, a, axis, side, 0) + both_ends(at, a, axis, side, 1);
  const real b_low = both_ends(at, b, axis, side, 0), b_high = both_ends(at, b, axis, side, 1);
  const real tilt =
      a_sum * (get_along(at, b, axis, side, 1) - get_along(at, b, axis, side, 0)) +
      (get_along(at, a, axis, side, 0) + get_along(at, a, axis, side, 1)) * (b_high - b_low);
  const real turned = 0.125 * step->courant_product * tilt;
  return axis == first_sweep ? step->quarter_courant[axis] * a_sum + turned
                             : step->quarter_courant[axis] * (b_low + b_high) - turned;
}

// The normal velocity `w` of a node on an inflow side, once the gas outside has pushed back through
// a wave. So waves leave by such a side too. `outwards` is −1 at the low end, and 1 at the high.
KERNEL_INLINE real fed_velocity(const StepConstants *step, const Site *at, Axis axis, int outwards,
                                real w) {
  const int ring = outwards < 0 ? -1 : 0;
  const Gas one = gas_along(at, axis, ring, -1), other = gas_along(at, axis, ring, 0);
  const real density = 0.5 * (one.density + other.density);
  const real pressure = 0.5 * (pressure_of(step, one) + pressure_of(step, other));
  const real stress = 0.5 * (get_along(at, PRESSURE, axis, 0, -1) + get(at, PRESSURE, 0, 0));
  const real outside = get_along(at, velocity_along(axis), axis, outwards, 0);
  const real closing = larger(outwards * (get(at, velocity_along(axis), 0, 0) - outside), splat(0));
  const real gamma = step->gamma_minus_one + 1;
  const real impedance = root(gamma * pressure * density) + 0.5 * (gamma + 1) * density * closing;
  const real response = 2 * step->twice_courant[axis] / sum_around(around(at, DENSITY));
  return outside +
         (w - outside + outwards * response * (stress - pressure)) / (1 + response * impedance);
}
