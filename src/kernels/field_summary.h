// The sums over cells of mass and energy, for a unit of cell volume:
//
//   Σ ρ        Σ ρ·e        Σ ½·ρ·(u² + v², averaged over the four corners)
//
// About an axis each term is weighted by its radius. The sums are exact, and so the same however
// the cells are shared out.
#pragma once

#include "kernels/gas.h"
#include "kernels/radii.h"

// The operations leave out the additions that keep the sums exact.
FOLDABLE Pass field_summary_pass(Variant variant) {
  return LITERAL(Pass){
      ON_CELLS, {{GAS, HERE_ONLY}, {VELOCITIES, CORNERS}}, 0, variant & AXISYMMETRIC ? 23 : 22};
}

// A running sum in each lane, in two parts. The rare bits that fit neither go to an ExactSum.
typedef struct {
  real high, low;
} Tally;

// Knuth's two-sum: adds `term`, and returns what was rounded away.
KERNEL_INLINE real add_keeping_error(real *sum, real term) {
  const real total = *sum + term, part = total - *sum;
  const real error = (*sum - (total - part)) + (term - part);
  *sum = total;
  return error;
}

KERNEL_INLINE void add_lanes(ExactSum *sum, real terms) {
  for (int k = 0; k < LANES; k++) exact_sum_add(sum, lane(terms, k));
}

KERNEL_INLINE void tally_add(Tally *tally, real term, ExactSum *overflow) {
  const real rest = add_keeping_error(&tally->low, add_keeping_error(&tally->high, term));
  if (any_lane(unequal(rest, splat(0)))) add_lanes(overflow, rest);
}

typedef struct {
  Tally of[SUM_COUNT];
} Tallies;

KERNEL_INLINE Tallies empty_tallies(void) {
  const Tally zero = {splat(0), splat(0)};
  return LITERAL(Tallies){{zero, zero, zero}};
}

KERNEL_INLINE void settle_tallies(const Tallies *tallies, Sums *sums) {
  for (int k = 0; k < SUM_COUNT; k++) {
    add_lanes(&sums->of[k], tallies->of[k].high);
    add_lanes(&sums->of[k], tallies->of[k].low);
  }
}

KERNEL_INLINE real speed_squared(const Site *at, int di, int dj) {
  const real u = get(at, XVEL, di, dj), v = get(at, YVEL, di, dj);
  return u * u + v * v;
}

KERNEL_INLINE void field_summary_site(const StepConstants *step, const Site *at, Tallies *tallies,
                                      Sums *sums) {
  Gas gas = gas_at(at, 0, 0);
  if (step->is_axisymmetric) gas.density *= cell_radius(step, at, INTERIOR_ONLY, 0);
  const real mean_speed_squared = 0.25 * (speed_squared(at, 0, 0) + speed_squared(at, 1, 0) +
                                          speed_squared(at, 0, 1) + speed_squared(at, 1, 1));
  const real terms[SUM_COUNT] = {gas.density, gas.density * gas.energy,
                                 gas.density * 0.5 * mean_speed_squared};
  for (int k = 0; k < SUM_COUNT; k++)
    tally_add(&tallies->of[k], choose(active_lanes(at), terms[k], splat(0)), &sums->of[k]);
}
