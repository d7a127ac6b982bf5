#include "solver/scheme.h"

#include "solver/accurate_state.h"
#include "solver/initial_state.h"

const Scheme *scheme_of(const Settings *settings) {
  static const Scheme schemes[] = {
      [CLOVERLEAF_SCHEME] = {EXACT_FORMULAS, FAST_FORMULAS, paint_in_turn, 0, 0},
      [ACCURATE_SCHEME] = {ACCURATE_FORMULAS, ACCURATE_FORMULAS, paint_by_mass, 1e-6, 1e-12},
  };
  return &schemes[settings->scheme];
}
