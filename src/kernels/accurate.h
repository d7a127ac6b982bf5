// Where the accurate scheme differs from CloverLeaf's in the fast arithmetic. The kernels call
// these if IS_ACCURATE. Each gives a mirror image the same bits, and none has a floor with a unit.
#pragma once

#include "kernels/cfl.h"
#include "kernels/cloverleaf/ideal_gas.h"

// ∂u/∂x and ∂v/∂y in a cell.
KERNEL_INLINE Velocity stretching(const StepConstants *step, const Site *at) {
  const Velocity stretch = stretch_at(at);
  return LITERAL(Velocity){over(stretch.u, step->twice_h[X]), over(stretch.v, step->twice_h[Y])};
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
// mesh's lines, by one component of the velocity, adds to the force along the other. `push` is the
// rise in the stress across each of the four lines from the node.
KERNEL_INLINE real turning(const StepConstants *step, const Site *at, Sides push, Field velocity) {
  const real along_y = push.top * get(at, velocity, 0, 1) - push.bottom * get(at, velocity, 0, -1);
  const real along_x = push.right * get(at, velocity, 1, 0) - push.left * get(at, velocity, -1, 0);
  return step->courant_product * (along_y - along_x);
}

// A node field, over a face's two ends.
typedef struct {
  real sum, rise;
} Ends;

KERNEL_INLINE Ends ends_of(const Site *at, Field field, Axis axis, int side) {
  const real low = get_along(at, field, axis, side, 0), high = get_along(at, field, axis, side, 1);
  return LITERAL(Ends){low + high, high - low};
}

// What a face sweeps, which turns as it moves. The face is as in swept_volume(). How the corner
// between two faces is shared depends on which the remap moves back first.
KERNEL_INLINE real accurate_swept_volume(const StepConstants *step, const Site *at,
                                         Axis first_sweep, Axis axis, int side) {
  const Field a = velocity_along(first_sweep), b = velocity_along(across(first_sweep));
  const Ends old_a = ends_of(at, a, axis, side), new_a = ends_of(at, new_field(a), axis, side);
  const Ends old_b = ends_of(at, b, axis, side), new_b = ends_of(at, new_field(b), axis, side);
  const real a_sum = old_a.sum + new_a.sum;
  const real tilt = a_sum * old_b.rise + old_a.sum * (old_b.rise + new_b.rise);
  const real turned = 0.125 * step->courant_product * tilt;
  return axis == first_sweep ? step->quarter_courant[axis] * a_sum + turned
                             : step->quarter_courant[axis] * (old_b.sum + new_b.sum) - turned;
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
