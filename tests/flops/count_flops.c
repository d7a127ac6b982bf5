// Holds each pass's declaration to its formula, by running that on symbols. Each line of output
// names a pass, a variant and a fact, and gives it as declared and as found.
//
// An operation is one of + − × ÷ √. It counts if a result or a branch depends on it, and if it
// reads a field. Within one pass, the same operation on the same operands counts once.
// For the count the gas is still, so no branch for a shock or a slope is taken. For the stencils
// every branch is.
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
INLINE real load(const double *from) {
  return *from;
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
static bool takes_branches;
INLINE bool may_need(mask condition) {
  need((double)condition);
  return takes_branches;
}

#include "lanes/lanes.h"

// What sites/site.h asks of a site.
typedef struct {
  int i, j;
} Site;

static Box read_at[FIELD_COUNT];
static FieldSet written;

static real get(UNUSED const Site *at, Field field, int di, int dj) {
  read_at[field] = box_hull(read_at[field], box_from(di, di + 1, dj, dj + 1));
  return SYMBOL("field", false, field, di, dj);
}
static void put(UNUSED const Site *at, Field field, real value) {
  written |= SET_OF(field);
  need((double)value);
}
INLINE mask active_lanes(UNUSED const Site *at) {
  return 1;
}
INLINE bool holds_at(UNUSED const Site *at, UNUSED mask condition) {
  return false;
}
INLINE const Site *read_afresh(const Site *at, UNUSED Site *copy) {
  return at;
}

#include "kernels/field_summary.h"
#include "kernels/passes.h"

typedef void Formula(const StepConstants *step, const Site *at, Variant variant);

// Every cell needs its rates and the test for compression. Few need the limits themselves.
static void run_calc_dt(const StepConstants *step, const Site *at, UNUSED Variant variant) {
  const Rates rates = rates_from_fields(step, at);
  need((double)rates.signal);
  need((double)rates.xflow);
  need((double)rates.yflow);
  cfl_limits(step, rates);
  gas_at(at, 0, 0); // to see that it is physical
}

// The low parts only keep the sums exact.
static void run_field_summary(const StepConstants *step, const Site *at, UNUSED Variant variant) {
  Tallies tallies = empty_tallies();
  Sums sums = {0};
  field_summary_site(step, at, &tallies, &sums);
  for (int k = 0; k < SUM_COUNT; k++) need((double)tallies.of[k].high);
}

static void print_box(Box box) {
  printf(" %d:%d,%d:%d", box.lo[X], box.hi[X], box.lo[Y], box.hi[Y]);
}

static void check(const char *name, Pass pass, Formula *formula, Variant variant) {
  if (!fields_read(pass)) return;
  // No two of the step's constants are equal by chance, and the site is far from the sides.
  static const double ring[1024];
  const Patch patch = {.chunk = {.bounds = {{-9, -9}, {9, 9}}, .ring = {ring, ring}},
                       .spacing = {3, 7},
                       .gamma = 1.4,
                       .gravity = {2, 5},
                       .is_axisymmetric = variant & AXISYMMETRIC};
  StepConstants step = step_constants(&patch, 0.11);
  expression_count = 0;
  takes_branches = false;
  formula(&step, &(Site){0, 0}, variant);
  printf("%s %d operations %d %d\n", name, variant, pass.operations, take_count());

  memset(read_at, 0, sizeof read_at);
  written = 0;
  takes_branches = true;
  formula(&step, &(Site){0, 0}, variant);
  printf("%s %d writes %lx %lx\n", name, variant, pass.writes, written);
  Needs declared = {0};
  work_back(&declared, pass, ORIGIN);
  FOR_EACH_FIELD (field, ALL_FIELDS) {
    printf("%s %d reads_%d_%s", name, variant, field, field_name(field));
    print_box(box_needed(&declared, SET_OF(field)));
    print_box(read_at[field]);
    puts("");
  }
}

// A pass with no variants of its own is checked in the one that most needs it.
#define CHECK_VARIANT(suffix, choices, values, name)                                               \
  check(#name, name##_pass((values) | (HEATS & ~(choices))), name##_site,                          \
        (values) | (HEATS & ~(choices)));
#define CHECK_PASS(name, kernel) name##_variants(CHECK_VARIANT, name)

int main(void) {
  PASSES(CHECK_PASS)
  check("calc_dt", calc_dt_pass(0), run_calc_dt, 0);
  check("field_summary", field_summary_pass(0), run_field_summary, 0);
  check("field_summary", field_summary_pass(AXISYMMETRIC), run_field_summary, AXISYMMETRIC);
  return 0;
}
