// The equation of state, for the pressure and the sound speed:
//
//   p = (γ − 1)·ρ·e        c² = γ·p/ρ
#pragma once

#include "kernels/pass.h"

typedef struct {
  real density, energy;
} Gas;

KERNEL_INLINE Gas gas_at(const Site *at, int di, int dj) {
  return LITERAL(Gas){get(at, DENSITY, di, dj), get(at, ENERGY, di, dj)};
}

KERNEL_INLINE Gas gas_along(const Site *at, Axis axis, int along, int across_it) {
  return axis == X ? gas_at(at, along, across_it) : gas_at(at, across_it, along);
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

KERNEL_INLINE real sound_speed_squared_of(const StepConstants *step, Gas gas) {
  const real p = pressure_of(step, gas), r = reciprocal(gas.density);
  return r * r * (p * (step->gamma_minus_one * gas.density) + gas.density * p);
}

// The accurate scheme's dt needs no field of them.
enum { SOUND_SPEED_OPERATIONS = IS_ACCURATE ? 0 : 7 };
#define SOUND_SPEEDS (IS_ACCURATE ? 0 : SET_OF(SOUND_SPEED))

// Before the predictor: from the state.
FOLDABLE Pass ideal_gas_state_pass(UNUSED Variant variant) {
  return LITERAL(Pass){
      ON_CELLS, {{GAS, HERE_ONLY}}, SET_OF(PRESSURE) | SOUND_SPEEDS, 2 + SOUND_SPEED_OPERATIONS};
}

KERNEL_INLINE void ideal_gas_state_site(const StepConstants *step, const Site *at,
                                        UNUSED Variant variant) {
  const Gas gas = gas_at(at, 0, 0);
  put(at, PRESSURE, pressure_of(step, gas));
  if (SOUND_SPEEDS) put(at, SOUND_SPEED, root(sound_speed_squared_of(step, gas)));
}

// Before the corrector: from the predictor's half step. Nothing reads its sound speed.
// The fast predictor does this itself.
FOLDABLE Pass ideal_gas_half_step_pass(UNUSED Variant variant) {
  return IS_FAST ? NO_PASS : LITERAL(Pass){ON_CELLS, {{NEW(GAS), HERE_ONLY}}, SET_OF(PRESSURE), 2};
}

KERNEL_INLINE void ideal_gas_half_step_site(const StepConstants *step, const Site *at,
                                            UNUSED Variant variant) {
  put(at, PRESSURE, pressure_of(step, new_gas_at(at)));
}
