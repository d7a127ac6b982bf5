// Two passes: the first finds each cell's limit and the least of them, and the second finds which
// cell and control set it. Both compare the bits of doubles as integers. For numbers that are not
// negative that is the same order, and compilers vectorise an integer minimum without fast-math.
#include "kernels/loop_nest.h"

// Scratch of the remap, which is idle now.
#define CELL_DT NODE_MASS_BEFORE
#define CELL_CONTROL NODE_MASS_AFTER

#define INFINITY_BITS INT64_C(0x7FF0000000000000)

INLINE int64_t least(int64_t a, int64_t b) {
  return a < b ? a : b;
}

// These tests read bits, so that they work under flags that assume every number to be finite.
INLINE mask is_finite(const Site *at, Field field, int di, int dj) {
  return (get_bits(at, field, di, dj) & INFINITY_BITS) != INFINITY_BITS;
}

INLINE mask corners_are_finite(const Site *at, Field field) {
  return both(both(is_finite(at, field, 0, 0), is_finite(at, field, 1, 0)),
              both(is_finite(at, field, 0, 1), is_finite(at, field, 1, 1)));
}

INLINE mask has_physical_bits(const Site *at) {
  const mask has_mass = both(is_finite(at, DENSITY, 0, 0), get_bits(at, DENSITY, 0, 0) > 0);
  return both(both(has_mass, is_finite(at, ENERGY, 0, 0)),
              both(corners_are_finite(at, XVEL), corners_are_finite(at, YVEL)));
}

// Writes the cell's limit and its control, and gives the limit. An unphysical cell's is −1.
INLINE real limit_site(const StepConstants *step, const Site *at) {
  Rates rates = rates_from_fields(step, at);
  if (fields_read(calc_dt_pass(0)) & SET_OF(SOUND_SPEED)) {
    const mask has_sound = (get_bits(at, SOUND_SPEED, 0, 0) & INT64_MAX) <= INFINITY_BITS;
    rates.signal = choose(has_sound, rates.signal, 0);
  }
  const CflLimits of = cfl_limits(step, rates);

  real dt = of.sound, control = CONTROL_SOUND;
  control = choose(of.xvel < dt, CONTROL_XVEL, control), dt = smaller(of.xvel, dt);
  control = choose(of.yvel < dt, CONTROL_YVEL, control), dt = smaller(of.yvel, dt);
  control = choose(of.div < dt, CONTROL_DIV, control), dt = smaller(of.div, dt);
  const mask physical = has_physical_bits(at);
  dt = choose(physical, dt, -1);
  put(at, CELL_DT, dt);
  put(at, CELL_CONTROL, choose(physical, control, CONTROL_BREAKDOWN));
  return dt;
}

// Numbers the cells in the order that settles ties: by control, then row, then column.
INLINE real tie_break(const Site *at, Box cells, int i, int j) {
  return (get(at, CELL_CONTROL, 0, 0) * cells.hi[Y] + j) * cells.hi[X] + i;
}

DtLimit OWN_NAME(calc_dt)(const Patch *patch) {
  const StepConstants step = step_constants(patch, 0);
  const Fields fields = fields_of(patch);
  const Box cells = patch->chunk.cells;

  region_enter(patch->recorder, REGION_CALC_DT);
  int64_t dt = INT64_MAX, negatives = 0;
  OMP_ROWS(parallel for firstprivate(step, fields, cells) REDUCE(min, dt) REDUCE(|, negatives))
  for (int j = cells.lo[Y]; j < cells.hi[Y]; j++) {
    OMP_COLUMNS(simd reduction(min : dt) reduction(| : negatives))
    for (int i = cells.lo[X]; i < cells.hi[X]; i++) {
      dt = least(dt, (int64_t)bits_of(limit_site(&step, SITE(fields, i, j))));
      negatives |= is_negative(get(SITE(fields, i, j), ENERGY, 0, 0));
    }
  }

  int64_t first = INT64_MAX;
  OMP_ROWS(parallel for firstprivate(fields, cells, dt) REDUCE(min, first))
  for (int j = cells.lo[Y]; j < cells.hi[Y]; j++) {
#if !defined(__ARM_FEATURE_SVE) || defined(__clang__) // GCC 12 gets this reduction wrong for SVE
    OMP_COLUMNS(simd reduction(min : first))
#endif
    for (int i = cells.lo[X]; i < cells.hi[X]; i++) {
      const int64_t number = (int64_t)bits_of(tie_break(SITE(fields, i, j), cells, i, j));
      first = least(first, get_bits(SITE(fields, i, j), CELL_DT, 0, 0) == dt ? number : INT64_MAX);
    }
  }
  region_leave(patch->recorder);

  const int64_t number = (int64_t)double_of((uint64_t)first), row = number / cells.hi[X];
  return (DtLimit){double_of((uint64_t)dt), (Control)(row / cells.hi[Y]),
                   (int)(number % cells.hi[X]), (int)(row % cells.hi[Y]), negatives != 0};
}
