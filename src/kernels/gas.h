// The gas in a cell, and its equation of state:
//
//   p = (γ − 1)·ρ·e
#pragma once

#include "kernels/pass.h"

typedef struct {
  real density, energy;
} Gas;

KERNEL_INLINE Gas gas_at(const Site *at, int di, int dj) {
  return LITERAL(Gas){get(at, DENSITY, di, dj), get(at, ENERGY, di, dj)};
}

KERNEL_INLINE Gas new_gas_at(const Site *at) {
  return LITERAL(Gas){get(at, NEW_DENSITY, 0, 0), get(at, NEW_ENERGY, 0, 0)};
}

KERNEL_INLINE void put_new_gas(const Site *at, Gas gas) {
  put(at, NEW_DENSITY, gas.density);
  put(at, NEW_ENERGY, gas.energy);
}

KERNEL_INLINE real pressure_of(const StepConstants *step, Gas gas) {
  return step->gamma_minus_one * gas.density * gas.energy;
}
