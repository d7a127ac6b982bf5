#include "solver/energy_drift.h"

#include <math.h>
#include <stdio.h>

// In percent. CloverLeaf's scheme always loses some, and the accurate one should hold to rounding.
#define MOST_LOSS 1.0
#define MOST_ACCURATE_DRIFT 0.1

bool is_closed_box(const Settings *settings) {
  for (Axis axis = X; axis < AXES; axis++) {
    const Side *side = settings->mesh.side[axis];
    if (is_open_side(side[LOW]) || is_open_side(side[HIGH]) || settings->gravity[axis] != 0)
      return false;
  }
  return true;
}

bool describe_energy_drift(const Settings *settings, const Summary *first, const Summary *last,
                           char text[MESSAGE_BYTES]) {
  if (!is_closed_box(settings) || !(first->total_energy > 0)) return false;
  const double gain = 100 * (last->total_energy / first->total_energy - 1);
  if (settings->scheme == CLOVERLEAF_SCHEME) {
    snprintf(text, MESSAGE_BYTES,
             "CloverLeaf's scheme has lost %.3g %% of this closed box's energy since step %d; "
             "scheme=accurate keeps it",
             -gain, first->step);
    return -gain > MOST_LOSS;
  }
  snprintf(text, MESSAGE_BYTES, "this closed box's energy has %s by %.3g %% since step %d%s",
           gain > 0 ? "risen" : "fallen", fabs(gain), first->step,
           gain > 0 ? "; the accurate scheme's floor adds energy to cold gas at very high Mach "
                      "numbers"
                    : "");
  return fabs(gain) > MOST_ACCURATE_DRIFT;
}
