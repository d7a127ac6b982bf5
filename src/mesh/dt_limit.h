// The longest stable time step (the CFL limit), and the cell and control that set it.
#pragma once

#include "base/portable.h"

#include <math.h>
#include <stdbool.h>

// In the order that settles ties.
typedef enum {
  CONTROL_BREAKDOWN, // the cell's state is not physical
  CONTROL_SOUND,
  CONTROL_XVEL,
  CONTROL_YVEL,
  CONTROL_DIV,
  CONTROL_GRAVITY,
  CONTROL_INFLOW,
  CONTROL_RISE,
  CONTROL_MAX,
  CONTROL_END,
  CONTROL_NONE
} Control;

typedef struct {
  double dt;
  Control control;
  int i, j;
  // In any of the cells that were searched. A bool would leave padding, which hipcc copies through
  // scratch memory.
  int has_negative_energy;
} DtLimit;

INLINE DtLimit limit_of(double dt, Control control, int i, int j) {
  return LITERAL(DtLimit){dt, control, i, j, false};
}

INLINE DtLimit no_limit(void) {
  return limit_of(INFINITY, CONTROL_NONE, 0, 0);
}

// A total order, so that the tightest of many limits does not depend on how they are grouped.
INLINE bool is_tighter(DtLimit a, DtLimit b) {
  if (a.dt != b.dt) return a.dt < b.dt;
  if (a.control != b.control) return a.control < b.control;
  return a.j != b.j ? a.j < b.j : a.i < b.i;
}

INLINE DtLimit tighter(DtLimit a, DtLimit b) {
  DtLimit limit = is_tighter(a, b) ? a : b;
  limit.has_negative_energy = a.has_negative_energy || b.has_negative_energy;
  return limit;
}

INLINE const char *control_name(Control control) {
  const char *const names[] = {"breakdown", "sound", "xvel", "yvel", "div", "gravity",
                               "inflow",    "rise",  "max",  "end",  "none"};
  return names[control];
}
