// The passes that store CloverLeaf's viscosity, and all that its two arithmetics share of it.
#pragma once

#include "kernels/gas.h"

#define VISCOSITY_COEFFICIENT 2.0

// The method's floor under quantities that it divides by.
#define TINY 1e-16

// A fused step has no pressure field yet: it takes the few values it needs from the state.
typedef enum { FROM_FIELD, FROM_STATE } PressureSource;

KERNEL_INLINE real pressure_at(const StepConstants *step, const Site *at, PressureSource source,
                               int di, int dj) {
  return source == FROM_FIELD ? get(at, PRESSURE, di, dj) : pressure_of(step, gas_at(at, di, dj));
}

// Twice the change in each velocity over the cell: along its own axis, and along the other.
typedef struct {
  Velocity stretch, slip;
} Changes;

// The pressure gradient g, and the strain rate along it times g².
typedef struct {
  real gx, gy, weighted;
} Strain;

// In each arithmetic's viscosity.h.
KERNEL_INLINE Changes changes_at(const Site *at);
KERNEL_INLINE Strain strain_at(const StepConstants *step, const Site *at, PressureSource source);
KERNEL_INLINE real viscosity_at(const StepConstants *step, const Site *at, PressureSource source);

KERNEL_INLINE mask is_compressed_at(const StepConstants *step, const Site *at) {
  const Velocity stretch = changes_at(at).stretch;
  return is_negative(step->h[X].value * stretch.u + step->h[Y].value * stretch.v);
}

// Every cell needs the velocity differences, and the test for compression.
enum { VISCOSITY_OPERATIONS = 6 + 3 };

FOLDABLE Pass viscosity_pass(UNUSED Variant variant) {
  return LITERAL(Pass){
      ON_CELLS,
      {{SET_OF(DENSITY), HERE_ONLY}, {SET_OF(PRESSURE), NEIGHBOURS}, {VELOCITIES, CORNERS}},
      SET_OF(VISCOSITY),
      VISCOSITY_OPERATIONS};
}

KERNEL_INLINE void viscosity_site(const StepConstants *step, const Site *at,
                                  UNUSED Variant variant) {
  put(at, VISCOSITY, viscosity_at(step, at, FROM_FIELD));
}

// For a file, under a schedule that keeps neither.
FOLDABLE Pass p_and_q_pass(UNUSED Variant variant) {
  return LITERAL(Pass){
      ON_CELLS, {{GAS, NEIGHBOURS}, {VELOCITIES, CORNERS}}, P_AND_Q, 2 + VISCOSITY_OPERATIONS};
}

KERNEL_INLINE void p_and_q_site(const StepConstants *step, const Site *at, UNUSED Variant variant) {
  put(at, VISCOSITY, viscosity_at(step, at, FROM_STATE));
  put(at, PRESSURE, pressure_of(step, gas_at(at, 0, 0)));
}
