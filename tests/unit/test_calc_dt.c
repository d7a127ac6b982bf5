// calc_dt rounds the limits of only a few cells. These tests hold it to the limits of them all.
#include "backend.h"
#include "unit.h"

enum { MAX_CELLS = 30, PITCH = MAX_CELLS + 2 * MARGIN_COLUMNS };

// Viscosity reads one cell all round, so (0, 0) is at [1][1].
static double values[FIELD_COUNT][MAX_CELLS + 2][PITCH];
static ptrdiff_t row_offset[MAX_CELLS + 2];

static double *value_at(Field field, int i, int j) {
  return &values[field][j + 1][i + 1];
}

// With few distinct values there are many ties.
static double random_value(double lo, double hi, bool is_coarse) {
  return is_coarse ? lo + (hi - lo) * random_int(0, 1) : random_real(lo, hi);
}

static Patch random_patch(bool is_coarse) {
  Patch patch = {.chunk.cells = box_from(0, random_int(1, MAX_CELLS), 0, random_int(1, MAX_CELLS)),
                 .spacing = {0.3, random_int(0, 1) ? 0.3 : 0.7},
                 .gamma = 1.4,
                 .row_offset = row_offset + 1};
  const double speed = random_real(0, 2), lowest = random_int(0, 1) ? -speed : 0.9 * speed;
  FOR_EACH_FIELD (field, ALL_FIELDS) {
    patch.field[field] = value_at(field, 0, 0);
    const bool is_velocity = field == XVEL || field == YVEL;
    for (int j = 0; j < COUNT_OF(row_offset); j++) {
      row_offset[j] = (ptrdiff_t)(j - 1) * PITCH;
      for (int i = 0; i < PITCH; i++)
        values[field][j][i] =
            is_velocity ? random_value(lowest, speed, is_coarse) : random_value(0.5, 1, is_coarse);
    }
  }
  return patch;
}

static DtLimit limit_of_cell(const Patch *patch, int i, int j) {
  const double dx = patch->spacing[X], dy = patch->spacing[Y], volume = dx * dy;
  const double *u = value_at(XVEL, i, j), *v = value_at(YVEL, i, j);
  const double left = (u[0] + u[PITCH]) * dy, right = (u[1] + u[PITCH + 1]) * dy;
  const double bottom = (v[0] + v[1]) * dx, top = (v[PITCH] + v[PITCH + 1]) * dx;
  const double c = *value_at(SOUND_SPEED, i, j), d = (right - left + top - bottom) / (2 * volume);
  const double signal = sqrt(c * c + 2 * *value_at(VISCOSITY, i, j) / *value_at(DENSITY, i, j));
  const double dt[] = {
      0.7 * fmin(dx, dy) / fmax(signal, 1e-16),
      volume / fmax(fmax(fabs(left), fabs(right)), 1e-16 * volume),
      volume / fmax(fmax(fabs(bottom), fabs(top)), 1e-16 * volume),
      d < -1e-16 ? 0.7 * (-1 / d) : INFINITY,
  };
  DtLimit limit = no_limit();
  for (int k = 0; k < COUNT_OF(dt); k++)
    if (dt[k] < limit.dt) limit = limit_of(dt[k], CONTROL_SOUND + k, i, j);
  return limit;
}

static void assert_same_limit(DtLimit found, DtLimit expected) {
  assert_same_bits(found.dt, expected.dt);
  assert_int_equal(found.control, expected.control);
  assert_int_equal(found.i, expected.i);
  assert_int_equal(found.j, expected.j);
  assert_int_equal(found.has_negative_energy, expected.has_negative_energy);
}

static DtLimit tightest_of_all_cells(const Patch *patch) {
  DtLimit tightest = no_limit();
  bool has_negative_energy = false;
  for (int j = 0; j < patch->chunk.cells.hi[Y]; j++) {
    for (int i = 0; i < patch->chunk.cells.hi[X]; i++) {
      const DtLimit cell = limit_of_cell(patch, i, j);
      if (cell.dt < tightest.dt || (cell.dt == tightest.dt && cell.control < tightest.control))
        tightest = cell;
      has_negative_energy |= *value_at(ENERGY, i, j) < 0;
    }
  }
  tightest.has_negative_energy = has_negative_energy;
  return tightest;
}

TEST(the_tightest_limit_wins_and_ties_go_to_the_first) {
  int wins[CONTROL_NONE + 1] = {0};
  for (int trial = 0; trial < 600; trial++) {
    const Patch patch = random_patch(trial % 2);
    const DtLimit found = tuned_kernels.calc_dt(&patch);
    assert_same_limit(found, tightest_of_all_cells(&patch));
    wins[found.control]++;
  }
  for (Control control = CONTROL_SOUND; control <= CONTROL_DIV; control++)
    assert_true(wins[control] > 0);
}

static void scale(Field field, double factor, double offset) {
  for (int j = 0; j < COUNT_OF(values[field]); j++)
    for (int i = 0; i < PITCH; i++) values[field][j][i] = offset + factor * values[field][j][i];
}

// From gas at rest, where cells tie or differ in the last bits, to where viscosity decides.
TEST(no_cell_that_is_spared_its_viscosity_could_have_won) {
  const double factors[] = {0, 1e-15, 1e-7, 0.1, 1, 10};
  for (int trial = 0; trial < 3000; trial++) {
    const Patch patch = random_patch(trial % 2);
    FOR_EACH_FIELD (field, STATE_FIELDS)
      scale(field, factors[random_int(0, COUNT_OF(factors) - 1)], field < XVEL ? 0.3 : 0);
    // Cold gas, and gas that has undershot in some cells or in all.
    if (trial % 5 == 0) scale(ENERGY, random_int(0, 1), -0.3 * random_int(0, 3));
    Patch wider = patch;
    wider.chunk.cells = box_grow(patch.chunk.cells, reach(-1, 1, -1, 1));
    tuned_kernels.ideal_gas(&wider, PREDICTOR);
    tuned_kernels.viscosity(&patch);
    assert_same_limit(tuned_kernels.calc_dt_from_state(&patch), tightest_of_all_cells(&patch));
  }
}

TEST(any_unphysical_value_is_found) {
  const struct {
    Field field;
    double value;
  } faults[] = {{DENSITY, 0},        {DENSITY, -1},       {DENSITY, NAN},
                {DENSITY, INFINITY}, {ENERGY, -INFINITY}, {ENERGY, NAN},
                {ENERGY, INFINITY},  {XVEL, NAN},         {YVEL, -INFINITY}};
  for (int trial = 0; trial < 200; trial++) {
    const Patch patch = random_patch(false);
    const int i = random_int(0, patch.chunk.cells.hi[X] - 1),
              j = random_int(0, patch.chunk.cells.hi[Y] - 1);
    const Field field = faults[trial % COUNT_OF(faults)].field;
    *value_at(field, i, j) = faults[trial % COUNT_OF(faults)].value;
    const DtLimit found = tuned_kernels.calc_dt(&patch);
    assert_same_limit(tuned_kernels.calc_dt_from_state(&patch), found);
    assert_int_equal(found.control, CONTROL_BREAKDOWN);
    assert_int_equal(found.i, max_int(i - stagger(field, X), 0));
    assert_int_equal(found.j, max_int(j - stagger(field, Y), 0));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_tightest_limit_wins_and_ties_go_to_the_first),
      cmocka_unit_test(no_cell_that_is_spared_its_viscosity_could_have_won),
      cmocka_unit_test(any_unphysical_value_is_found),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
