// What every remap starts from: which way the gas crosses a face, and the values around the donor.
#pragma once

#include "kernels/pass.h"

// `forward` is up the axis. A vector's lanes usually agree, and code that knows that they do has
// nothing to choose.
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
  real up, down; // its differences from the place upwind, and to the place downwind
  mask changes;  // from the donor to the place downwind
} Slopes;

// For flow between the places `n` and `n + 1` along the axis.
KERNEL_INLINE Slopes slopes_at(const Site *at, Field field, Axis axis, int n, Flow flow) {
  const real lower = get_along(at, field, axis, n, 0), upper = get_along(at, field, axis, n + 1, 0);
  const real donor = by_flow(flow, lower, upper);
  const real upwind =
      by_flow(flow, get_along(at, field, axis, n - 1, 0), get_along(at, field, axis, n + 2, 0));
  return LITERAL(Slopes){donor, donor - upwind, by_flow(flow, upper, lower) - donor,
                         unequal(lower, upper)};
}
