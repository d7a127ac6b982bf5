// Counts the kernels' arithmetic by running them on symbols. Each line of output gives a constant's
// name, its declared value and the count.
//
// An operation is one of + − × ÷ √. It counts if a result or a branch depends on it, and if it
// reads a field. Within one loop nest, the same operation on the same operands counts once.
// The gas is still, so no branch for a shock or a slope is taken.
//
// A `real` has 128 bits here. For + − * / on those the compiler calls the routines __addtf3 and so
// on, and this file supplies its own, which record the operation.
#define CLOVER_SYMBOLS

#include "mesh/patch.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#if LDBL_MANT_DIG == 113
typedef long double real;
#else
typedef __float128 real;
#endif
typedef real mask;

// A real is either a constant, or FIRST_SYMBOL plus the index of an expression. Either can be
// negated, which is no operation.
#define FIRST_SYMBOL 1e15

enum { MAX_EXPRESSIONS = 10000, MAX_OPERANDS = 4 };

typedef struct {
  const char *name;
  bool is_arithmetic, is_needed;
  double operand[MAX_OPERANDS];
} Expression;

static Expression expressions[MAX_EXPRESSIONS];
static int expression_count;

static bool is_symbol(double value) {
  return fabs(value) >= FIRST_SYMBOL && fabs(value) < FIRST_SYMBOL + expression_count;
}

static bool is_same(const Expression *a, const Expression *b) {
  for (int k = 0; k < MAX_OPERANDS; k++)
    if (a->operand[k] != b->operand[k]) return false;
  return strcmp(a->name, b->name) == 0;
}

// Equal expressions get one symbol.
static double symbol_of(Expression expression) {
  int k = 0;
  while (k < expression_count && !is_same(&expressions[k], &expression)) k++;
  if (k == MAX_EXPRESSIONS) abort();
  if (k == expression_count) expressions[expression_count++] = expression;
  return FIRST_SYMBOL + k;
}

#define SYMBOL(name, is_arithmetic, ...)                                                           \
  symbol_of((Expression){name, is_arithmetic, false, {__VA_ARGS__}})

// NOLINTNEXTLINE(misc-no-recursion): an expression's operands are older than it is.
static void need(double value) {
  if (!is_symbol(value)) return;
  Expression *expression = &expressions[(int)(fabs(value) - FIRST_SYMBOL)];
  if (expression->is_needed) return;
  expression->is_needed = true;
  for (int k = 0; k < MAX_OPERANDS; k++) need(expression->operand[k]);
}

// Of the operations needed since the last count.
static int take_count(void) {
  int count = 0;
  for (int k = 0; k < expression_count; k++) {
    count += expressions[k].is_needed && expressions[k].is_arithmetic;
    expressions[k].is_needed = false;
  }
  return count;
}

// Of constants alone it gives the constant. The compiler is free to swap operands that commute.
#define BINARY(function, is_arithmetic, commutes, of_constants)                                    \
  real function(real first, real second);                                                          \
  real function(real first, real second) {                                                         \
    const double a = (double)first, b = (double)second;                                            \
    if (!is_symbol(a) && !is_symbol(b)) return of_constants;                                       \
    const bool swaps = (commutes) && a > b;                                                        \
    return SYMBOL(#function, is_arithmetic, swaps ? b : a, swaps ? a : b);                         \
  }

// clang-format off
// NOLINTBEGIN(bugprone-reserved-identifier)
BINARY(__addtf3, true, true, a + b)
BINARY(__subtf3, true, false, a - b)
BINARY(__multf3, true, true, a * b)
BINARY(__divtf3, true, false, a / b)
// NOLINTEND(bugprone-reserved-identifier)

// What lanes/lanes.h asks of a number type.
#define LANES 1
#define HAS_MULTIPLY_ADD 0
BINARY(less, false, false, a < b)
BINARY(at_most, false, false, a <= b)
BINARY(unequal, false, true, a != b)
BINARY(both, false, true, a != 0 && b != 0)
BINARY(either, false, true, a != 0 || b != 0)
BINARY(smaller, false, false, fmin(a, b))
BINARY(larger, false, false, fmax(a, b))
BINARY(times_sign_of, false, false, a * copysign(1, b))
// clang-format on

INLINE real root(real a) {
  return is_symbol((double)a) ? SYMBOL("root", true, (double)a) : sqrt((double)a);
}
INLINE real magnitude(real a) {
  return is_symbol((double)a) ? SYMBOL("magnitude", false, (double)a) : fabs((double)a);
}
INLINE real choose(mask where, real chosen, real otherwise) {
  if (!is_symbol((double)where)) return (double)where != 0 ? chosen : otherwise;
  return SYMBOL("choose", false, (double)where, (double)chosen, (double)otherwise);
}
INLINE real splat(double value) {
  return value;
}
INLINE double lane(real a, int index) {
  (void)a, (void)index;
  return 0;
}
INLINE real lane_numbers(void) {
  return 0;
}
INLINE bool every_lane(mask condition) {
  (void)condition;
  return false;
}
INLINE bool any_lane(mask condition) {
  (void)condition;
  return false;
}
INLINE bool may_need(mask condition) {
  need((double)condition);
  return false;
}

#include "lanes/lanes.h"

// What sites/site.h asks of a site. All the sites of a loop nest read the same symbols, so the
// nest counts as one of them.
typedef const Patch *Fields;
typedef struct {
  int nest, i, j;
} Site;
#define SITE(fields, i, j) ((void)(fields), &(const Site){__COUNTER__, 0, 0})

INLINE Fields fields_of(const Patch *patch) {
  return patch;
}
INLINE real get(const Site *at, Field field, int di, int dj) {
  return SYMBOL("field", false, at->nest, field, di, dj);
}
INLINE void put(const Site *at, Field field, real value) {
  (void)at, (void)field;
  need((double)value);
}
INLINE mask active_lanes(const Site *at) {
  (void)at;
  return 1;
}

// NOLINTBEGIN(bugprone-suspicious-include): the nests must be compiled with this `real`.
#include "kernels/accelerate.c"
#include "kernels/advec_cell.c"
#include "kernels/advec_mom.c"
#include "kernels/flux_calc.c"
#include "kernels/ideal_gas.c"
#include "kernels/pdv.c"
#include "kernels/reset_field.c"
#include "kernels/viscosity.c"
// NOLINTEND(bugprone-suspicious-include)

// The nests of these two work on a double's bits, so their formulas are called directly.
#include "kernels/calc_dt.h"
#include "kernels/field_summary.h"

// Every cell needs its rates and the test for compression. Few need the limits themselves.
static void run_calc_dt(const Patch *patch) {
  const StepConstants step = step_constants(patch, 0);
  const Site *at = SITE(patch, 0, 0);
  const real sound_speed = get(at, SOUND_SPEED, 0, 0), q = get(at, VISCOSITY, 0, 0);
  const Rates rates = rates_at(&step, at, signal_speed_squared(at, sound_speed, q));
  need((double)rates.signal_speed_squared);
  need((double)rates.xflow);
  need((double)rates.yflow);
  cfl_limits(&step, rates);
}

// The low parts only keep the sums exact.
static void run_field_summary(const Patch *patch) {
  Tallies tallies = empty_tallies();
  Sums sums = {0};
  field_summary_site(SITE(patch, 0, 0), &tallies, &sums);
  for (int k = 0; k < SUM_COUNT; k++) need((double)tallies.of[k].high);
}

void region_enter(Recorder *recorder, Region region) {
  (void)recorder, (void)region;
}
void region_leave(Recorder *recorder) {
  (void)recorder;
}

#define COUNT(call) ((call), take_count())
#define REPORT(name, count) printf("%s %d %d\n", #name, name, count)

int main(void) {
  // No two of the step's constants are equal by chance.
  const Patch one_cell = {.chunk.cells = box_from(0, 1, 0, 1), .spacing = {3, 7}, .gamma = 1.4};
  const Patch *patch = &one_cell;
  const double dt = 0.11;

  const int pressure = COUNT(ideal_gas(patch, CORRECTOR));
  const int with_sound = COUNT(ideal_gas(patch, PREDICTOR));
  int work = 0, cells = 0, momentum = 0;
  for (Phase phase = PREDICTOR; phase <= CORRECTOR; phase++) work += COUNT(pdv(patch, phase, dt));
  for (Axis axis = X; axis < AXES; axis++) {
    cells += COUNT(advec_cell(patch, sweep_of(axis, axis == X)));
    momentum += COUNT(advec_mom(patch, sweep_of(axis, axis == X)));
  }
  REPORT(PRESSURE_FLOPS, pressure);
  REPORT(SOUND_SPEED_FLOPS, with_sound - pressure);
  REPORT(IDEAL_GAS_FLOPS, with_sound + pressure);
  REPORT(VISCOSITY_FLOPS, COUNT(viscosity(patch)));
  REPORT(CALC_DT_FLOPS, COUNT(run_calc_dt(patch)));
  REPORT(PDV_FLOPS, work);
  REPORT(ACCELERATE_FLOPS, COUNT(accelerate(patch, dt)));
  REPORT(FLUX_CALC_FLOPS, COUNT(flux_calc(patch, dt)));
  REPORT(ADVEC_CELL_FLOPS, cells);
  REPORT(ADVEC_MOM_FLOPS, momentum);
  REPORT(RESET_FIELD_FLOPS, COUNT(reset_field(patch)));
  REPORT(FIELD_SUMMARY_FLOPS, COUNT(run_field_summary(patch)));
  return 0;
}
