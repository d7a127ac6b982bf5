// The corrector: the work that the stress P of the half step does on a cell, whose faces sweep the
// net fraction Δ of it:
//
//   ρ′ = ρ / (1 + Δ)        e′ = e − P/ρ·Δ
//
// The fast arithmetic has this too.
#pragma once

#include "kernels/gas.h"
#include "kernels/radii.h"

// The same work by p + q, for a predictor: the stress once the cell has grown by that fraction.
KERNEL_INLINE real half_step_stress(const StepConstants *step, real p, real q, real growth) {
  return (p - step->gamma_minus_one * (p + q) * growth) * reciprocal(1 + growth) + q;
}

// A node's part in the work about an axis: u, U = u + u′, r·v, and λ·W with W = v + v′.
typedef struct {
  real u, sum_u, rv, sum_v;
} Motion;

KERNEL_INLINE Motion motion_at(const StepConstants *step, const Site *at, Variant variant, int di,
                               int dj) {
  const real u = get(at, XVEL, di, dj), v = get(at, YVEL, di, dj);
  return LITERAL(Motion){u, u + get(at, NEW_XVEL, di, dj), node_radius(step, at, variant, dj) * v,
                         half_step_radius(step, at, variant, di, dj) *
                             (v + get(at, NEW_YVEL, di, dj))};
}

// From left to right, along the cell's rising diagonal or its falling one.
KERNEL_INLINE Motion along_diagonal(const StepConstants *step, const Site *at, Variant variant,
                                    bool rises) {
  const Motion a = motion_at(step, at, variant, 0, !rises),
               b = motion_at(step, at, variant, 1, rises);
  return LITERAL(Motion){b.u - a.u, b.sum_u - a.sum_u, b.rv - a.rv, b.sum_v - a.sum_v};
}

// About an axis the stress does just the work that accelerate's forces did, which keeps the total
// energy. With ↗ and ↘ the changes along the diagonals, this takes the place of Δ in e′:
//
//   dt/4dx·(↗U + ↘U) + (dt/4dy·(↗λW − ↘λW) + dt²/(8·dx·dy)·T) / R
//   T = (↘U·↗rv − ↗U·↘rv) + (↘u·↗λW − ↗u·↘λW)
KERNEL_INLINE real growth_about_axis(const StepConstants *step, const Site *at, Variant variant) {
  const Motion up = along_diagonal(step, at, variant, true);
  const Motion down = along_diagonal(step, at, variant, false);
  const real turn =
      (down.sum_u * up.rv - up.sum_u * down.rv) + (down.u * up.sum_v - up.u * down.sum_v);
  const real radial =
      step->quarter_courant[Y] * (up.sum_v - down.sum_v) + 0.125 * step->courant_product * turn;
  return step->quarter_courant[X] * (up.sum_u + down.sum_u) +
         radial * reciprocal(cell_radius(step, at, variant, 0));
}

FOLDABLE Pass pdv_corrector_pass(Variant variant) {
  return LITERAL(Pass){ON_CELLS,
                       {{CELL_STATE | SET_OF(STRESS), HERE_ONLY},
                        {SET_OF(XVOLUME_FLUX), reach(0, 1, 0, 0)},
                        {SET_OF(YVOLUME_FLUX), reach(0, 0, 0, 1)},
                        {variant & AXISYMMETRIC ? VELOCITIES | NEW(VELOCITIES) : 0, CORNERS}},
                       NEW(CELL_STATE),
                       3 + 5 + (variant & AXISYMMETRIC ? 47 : 0)};
}

KERNEL_INLINE void pdv_corrector_site(const StepConstants *step, const Site *at, Variant variant) {
  const real growth = (get(at, XVOLUME_FLUX, 1, 0) - get(at, XVOLUME_FLUX, 0, 0)) +
                      (get(at, YVOLUME_FLUX, 0, 1) - get(at, YVOLUME_FLUX, 0, 0));
  const real worked = variant & AXISYMMETRIC ? growth_about_axis(step, at, variant) : growth;
  const Gas gas = gas_at(at, 0, 0);
  const real work = quotient(get(at, STRESS, 0, 0) * worked, gas.density);
  put_new_gas(at, LITERAL(Gas){quotient(gas.density, 1 + growth), gas.energy - work});
}
