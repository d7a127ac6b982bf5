// An inflow side holds the gas (∞) that the deck paints just beyond it. That gas answers the side
// through a wave, so waves can leave by such a side too. With n = ±1 outwards, the wave raises the
// normal velocity from w∞ by n·d, and has the speed
//
//   z = max(a + √(c∞² + a²), −n·w∞)        a = (γ + 1)/4·d
//
// A wave that is too slow to leave stands at the side.
#pragma once

#include "kernels/sides.h"

FOLDABLE int outwards_at(int end) {
  return end == LOW ? -1 : 1;
}

// Along the axis, from a node or face on the side.
FOLDABLE int cell_beyond(int end) {
  return end == LOW ? -1 : 0;
}

KERNEL_INLINE real wave_speed(const StepConstants *step, real sound_squared, real d, real inwards) {
  const real a = 0.25 * (step->gamma_minus_one + 2) * d;
  return larger(a + root(sound_squared + a * a), inwards);
}

// The mean over the two cells that meet at a node of the side. At its ends the last counts twice.
KERNEL_INLINE real mean_at_node(const StepConstants *step, const Site *at, Axis axis, real before,
                                real after) {
  const Axis along = across(axis);
  const Box bounds = step->sides.bounds;
  const real share = choose(is_at(at, along, bounds.lo[along]), splat(0),
                            choose(is_at(at, along, bounds.hi[along]), splat(1), splat(0.5)));
  return share * before + (1 - share) * after;
}

KERNEL_INLINE real field_at_node(const StepConstants *step, const Site *at, Field field, Axis axis,
                                 int cell) {
  return mean_at_node(step, at, axis, get_along(at, field, axis, cell, -1),
                      get_along(at, field, axis, cell, 0));
}

KERNEL_INLINE real pressure_along(const StepConstants *step, const Site *at, Axis axis, int along,
                                  int across_it) {
  return pressure_of(step, axis == X ? gas_at(at, along, across_it) : gas_at(at, across_it, along));
}

// The new normal velocity `w` of a node on the side, once the gas outside has pushed back. With the
// stress P and the density ρ of the cells inside:
//
//   w′ ← w∞ + (w′ − w∞ + n·κ·(P − p∞)) / (1 + κ·ρ∞·z)        κ = 2·dt / (h·(ρ∞ + ρ))
KERNEL_INLINE real fed_velocity(const StepConstants *step, const Site *at, Axis axis, int end,
                                real w) {
  const int n = outwards_at(end), beyond = cell_beyond(end), inside = beyond - n;
  const real density = field_at_node(step, at, DENSITY, axis, beyond);
  const real pressure = mean_at_node(step, at, axis, pressure_along(step, at, axis, beyond, -1),
                                     pressure_along(step, at, axis, beyond, 0));
  const real outside = get_along(at, velocity_along(axis), axis, n, 0);

  const real sound_squared = (step->gamma_minus_one + 1) * quotient(pressure, density);
  const real d = larger(n * (get(at, velocity_along(axis), 0, 0) - outside), -root(sound_squared));
  const real z = wave_speed(step, sound_squared, d, -n * outside);
  const real kappa =
      quotient(step->twice_courant[axis], density + field_at_node(step, at, DENSITY, axis, inside));
  const real push = n * kappa * (field_at_node(step, at, STRESS, axis, inside) - pressure);
  return outside + quotient(w - outside + push, 1 + kappa * density * z);
}

// What crosses a face: its mass, and the energy of each unit of that.
typedef struct {
  real mass, energy;
} Crossing;

// The mean normal velocity of the two nodes beyond a face of the side.
KERNEL_INLINE real velocity_beyond(const StepConstants *step, const Site *at, Axis axis, int end) {
  const double *line = step->sides.velocity_beyond[axis][end];
  if (axis == X) return splat(0.5 * (line[at->j] + line[at->j + 1]));
  return 0.5 * (load(line + at->i) + load(line + at->i + 1));
}

// Gas that enters has been through the wave, whose d now follows from the face's own velocity:
//
//   M ← M·z / (z − d)        e(face) = e∞ + d·((γ − 1)·e∞/z + d/2)
KERNEL_INLINE Crossing through_wave(const StepConstants *step, const Site *at, Axis axis, int end,
                                    Crossing crossing) {
  const mask is_on_side = is_at(at, axis, step->sides.inflow_node[axis][end]);
  if (!may_rarely_need(is_on_side)) return crossing;
  const int n = outwards_at(end);
  const real flux = get(at, volume_flux(axis), 0, 0),
             outside = velocity_beyond(step, at, axis, end);
  const real energy = get_along(at, NEW_ENERGY, axis, cell_beyond(end), 0);

  const real sound_squared = step->sound_factor * energy;
  const real velocity = quotient(2 * flux, step->twice_courant[axis]);
  const real sonic = quotient(-2 * root(sound_squared), step->gamma_minus_one + 2);
  const real d = larger(n * (velocity - outside), sonic);
  const real z = wave_speed(step, sound_squared, d, -n * outside);
  const mask enters = both(is_on_side, both(is_negative(n * flux), is_positive(z)));
  const real heated = energy + d * (quotient(step->gamma_minus_one * energy, z) + 0.5 * d);
  return LITERAL(Crossing){choose(enters, crossing.mass * quotient(z, z - d), crossing.mass),
                           choose(enters, heated, crossing.energy)};
}

KERNEL_INLINE Crossing fed_crossing(const StepConstants *step, const Site *at, Axis axis,
                                    Crossing crossing) {
  if (MAY_BRANCH && USUALLY(is_clear_along(step, at, axis))) return crossing;
  return through_wave(step, at, axis, HIGH, through_wave(step, at, axis, LOW, crossing));
}
