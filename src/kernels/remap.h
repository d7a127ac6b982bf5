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

// The volume of the cell `n` along the sweep, before the sweep moves its faces back.
KERNEL_INLINE real volume_before(const StepConstants *step, const Site *at, Sweep sweep, int n) {
  const Axis axis = sweep.axis;
  const Field flux = volume_flux(axis), cross = volume_flux(across(axis));
  const real lower = get_along(at, flux, axis, n, 0), upper = get_along(at, flux, axis, n + 1, 0);
  if (!sweep.is_first) return step->volume.value + upper - lower;
  return step->volume.value +
         (upper - lower + get_along(at, cross, axis, n, 1) - get_along(at, cross, axis, n, 0));
}

// The volume of the cell `n` along the sweep and `t` across it, afterwards.
KERNEL_INLINE real volume_after(const StepConstants *step, const Site *at, Sweep sweep, int n,
                                int t) {
  const Axis axis = sweep.axis;
  const Field cross = volume_flux(across(axis));
  if (!sweep.is_first) return step->volume.value;
  return step->volume.value + get_along(at, cross, axis, n, t + 1) -
         get_along(at, cross, axis, n, t);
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
  return LITERAL(Slopes){donor, up, down, is_positive(up * down)};
}

// The mean of what flows out, when the fraction `outflow` of the donor does.
KERNEL_INLINE real advected_value(Slopes a, real outflow, real blend) {
  const real size = smaller(smaller(magnitude(a.up), magnitude(a.down)), blend);
  const real slope = times_sign_of(size, a.down);
  return choose(a.has_slope, a.donor + (1 - outflow) * slope, a.donor);
}
