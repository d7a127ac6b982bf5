// What every scheme's limits on dt are made of.
#pragma once

#include "kernels/gas.h"
#include "mesh/dt_limit.h"

#define CFL_SAFETY 0.7

// What a cell's four limits are worked out from, in whatever form suits its scheme. The higher a
// rate is, the tighter its limit.
typedef struct {
  real signal, xflow, yflow, squeeze;
} Rates;

typedef struct {
  real sound, xvel, yvel, div;
} CflLimits;

// Twice the normal velocity, on the faster of the cell's two faces along the axis.
KERNEL_INLINE real flow_along(const Site *at, Axis axis) {
  const Sides w = side_sums(at, velocity_along(axis));
  return axis == X ? larger(magnitude(w.left), magnitude(w.right))
                   : larger(magnitude(w.bottom), magnitude(w.top));
}

// The state of a search for the tightest limit. See dt_search.h.
typedef struct {
  Rates highest;
  // For a scheme's sieve:
  real highest_sound_squared; // before its root is rounded
  real bar;                   // a little under the signal that would give the limit
  Gas seen;                   // in each lane, that of a cell which has been searched
  DtLimit limit;
} DtSearch;

KERNEL_INLINE DtSearch new_search(void) {
  return LITERAL(DtSearch){{splat(-1), splat(-1), splat(-1), splat(0)},
                           splat(-1),
                           splat(0),
                           {splat(0), splat(0)},
                           no_limit()};
}
