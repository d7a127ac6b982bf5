// What advec_cell and advec_mom share: the cells' volumes, and van Leer's limited slope:
//
//   a(face) = a(donor) + (1 − σ)·sign(down)·min(|up|, |down|, blend)
//
// σ is the fraction of the donor that flows out. The slope is zero at an extremum.
#pragma once

#include "kernels/pass.h"

// The volume flux across the sweep, which only the first sweep reads.
FOLDABLE FieldSet cross_flux(Sweep sweep) {
  return sweep.is_first ? SET_OF(volume_flux(across(sweep.axis))) : 0;
}

KERNEL_INLINE real cell_volume(const StepConstants *step) {
  return IS_FAST ? splat(1) : step->volume.value;
}

// The volume of the cell `n` along the sweep and `t` across it, after the sweep.
KERNEL_INLINE real volume_after(const StepConstants *step, const Site *at, Sweep sweep, int n,
                                int t) {
  const Axis axis = sweep.axis;
  const Field cross = volume_flux(across(axis));
  if (!sweep.is_first) return cell_volume(step);
  return balance(cell_volume(step), get_along(at, cross, axis, n, t + 1),
                 get_along(at, cross, axis, n, t));
}

// The volume of the cell `n` along the sweep, before the sweep moves its faces back.
KERNEL_INLINE real volume_before(const StepConstants *step, const Site *at, Sweep sweep, int n) {
  const Axis axis = sweep.axis;
  const Field flux = volume_flux(axis), cross = volume_flux(across(axis));
  const real lower = get_along(at, flux, axis, n, 0), upper = get_along(at, flux, axis, n + 1, 0);
  if (IS_FAST || !sweep.is_first) return balance(volume_after(step, at, sweep, n, 0), upper, lower);
  return step->volume.value +
         (upper - lower + get_along(at, cross, axis, n, 1) - get_along(at, cross, axis, n, 0));
}

// Which way the gas crosses a face: `forward` is up the axis. A vector's lanes usually agree, and
// code that knows that they do has nothing to choose.
typedef enum { ANY_WAY, ALL_FORWARD, ALL_BACKWARD } Agreement;

typedef struct {
  mask forward;
  Agreement agreement;
} Flow;

KERNEL_INLINE real by_flow(Flow flow, real if_forward, real if_backward) {
  if (flow.agreement == ANY_WAY) return choose(flow.forward, if_forward, if_backward);
  return flow.agreement == ALL_FORWARD ? if_forward : if_backward;
}

// Calls `function` with its arguments and a Flow.
#define WITH_FLOW(forward, function, ...)                                                          \
  do {                                                                                             \
    const Flow all_forward = {forward, ALL_FORWARD}, all_backward = {forward, ALL_BACKWARD};       \
    const Flow any_way = {forward, ANY_WAY};                                                       \
    if (LANES > 1 && !any_lane(forward))                                                           \
      function(__VA_ARGS__, all_backward);                                                         \
    else if (LANES > 1 && every_lane(forward))                                                     \
      function(__VA_ARGS__, all_forward);                                                          \
    else                                                                                           \
      function(__VA_ARGS__, any_way);                                                              \
  } while (0)

// A quantity around the donor: the place that the flow comes from.
typedef struct {
  real donor;
  real up, down;  // its differences from the place upwind, and to the place downwind
  mask has_slope; // none at an extremum or on a level
} Slopes;

// For flow between the places `n` and `n + 1` along the axis.
KERNEL_INLINE Slopes slopes_at(const Site *at, Field field, Axis axis, int n, Flow flow) {
  const real lower = get_along(at, field, axis, n, 0), upper = get_along(at, field, axis, n + 1, 0);
  const real donor = by_flow(flow, lower, upper);
  const real upwind =
      by_flow(flow, get_along(at, field, axis, n - 1, 0), get_along(at, field, axis, n + 2, 0));
  const real up = donor - upwind, down = by_flow(flow, upper, lower) - donor;
  // The fast slope needs no mask, so this only spares work, and must do so where no bit changes.
  return LITERAL(Slopes){donor, up, down, IS_FAST ? unequal(lower, upper) : is_positive(up * down)};
}

// The third-order slope. The fast one keeps its sign, and its weights serve every field.
KERNEL_INLINE real blend_of(Slopes a, real sigma) {
  if (IS_FAST) {
    const real sixth = sigma * (1.0 / 6);
    return (1.0 / 6 + sixth) * a.up + (2.0 / 6 - sixth) * a.down;
  }
  return (1.0 / 6) * ((1 + sigma) * magnitude(a.up) + (2 - sigma) * magnitude(a.down));
}

// The mean of what flows out, when the fraction `outflow` of the donor does.
KERNEL_INLINE real advected_value(Slopes a, real outflow, real blend) {
  if (IS_FAST) {
    const real least = smaller(larger(a.up, a.down), splat(0));
    const real most = larger(smaller(a.up, a.down), splat(0));
    return a.donor + (1 - outflow) * smaller(larger(blend, least), most);
  }
  const real size = smaller(smaller(magnitude(a.up), magnitude(a.down)), blend);
  const real slope = times_sign_of(size, a.down);
  return choose(a.has_slope, a.donor + (1 - outflow) * slope, a.donor);
}
