// The passes of a step in order, and what follows from their declarations.
#pragma once

#include "kernels/reset_field.h"

// The physics is compiled once for each set of formulas. A set is one header, which names its
// formulas, and lists the passes of its Lagrangian half.
#if defined(CLOVER_ACCURATE)
#include "kernels/accurate/set.h"
#elif defined(CLOVER_FAST)
#include "kernels/fast/set.h"
#else
#include "kernels/cloverleaf/set.h"
#endif

// A pass NAME has the formula NAME_site and the declaration NAME_pass, and is compiled in its
// NAME_variants. Those of one call of a kernel stand together. The last is no part of a step: it
// makes fields for a file.
// clang-format off
#define PASSES(ROW) \
  LAGRANGIAN_PASSES(ROW) \
  ROW(advec_cell_flux,   REGION_ADVEC_CELL) \
  ROW(advec_cell_update, REGION_ADVEC_CELL) \
  ROW(advec_mom_mass,    REGION_ADVEC_MOM) \
  ROW(advec_mom_flow,    REGION_ADVEC_MOM) \
  ROW(advec_mom_update,  REGION_ADVEC_MOM) \
  ROW(advec_mom_heating, REGION_ADVEC_MOM) \
  ROW(reset_field_cell,  REGION_RESET_FIELD) \
  ROW(reset_field_node,  REGION_RESET_FIELD) \
  ROW(p_and_q,           REGION_FILES)

#define reset_field_cell_variants ONE_VARIANT
#define reset_field_node_variants ONE_VARIANT
#define p_and_q_variants          ONE_VARIANT

#define PASS(name) name##_number
#define AS_NUMBER(name, ...) PASS(name),
enum { PASSES(AS_NUMBER) PASS_COUNT };
// clang-format on

#define AS_DECLARATION(name, ...)                                                                  \
  case PASS(name):                                                                                 \
    return name##_pass(variant);
#define AS_KERNEL(name, kernel) kernel,

DERIVED Pass declaration(int pass, Variant variant) {
  switch (pass) { PASSES(AS_DECLARATION) }
  return NO_PASS;
}

DERIVED Region kernel_of(int pass) {
  const Region kernels[] = {PASSES(AS_KERNEL) REGION_COUNT};
  return kernels[pass];
}

// Passes that follow each other, both ends included.
typedef struct {
  int first, last;
} Passes;

FOLDABLE Passes passes_from(int first, int last) {
  return LITERAL(Passes){first, last};
}

#define PASSES_FROM(first, last) passes_from(PASS(first), PASS(last))

// That pass, and the rest of its kernel's call.
DERIVED Passes rest_of_call(int pass) {
  int last = pass;
  while (kernel_of(last + 1) == kernel_of(pass)) last++;
  return passes_from(pass, last);
}

// Those of a kernel's call in a step, counting from 0. There may be none.
DERIVED Passes passes_of(Region kernel, int nth) {
  int calls = 0;
  for (int pass = 0; pass < PASS_COUNT; pass = rest_of_call(pass).last + 1)
    if (kernel_of(pass) == kernel && calls++ == nth) return rest_of_call(pass);
  return passes_from(0, -1);
}

// A step is the Lagrangian half, and then the passes of a sweep along each axis.
enum {
  SWEEP_PASSES = PASS(reset_field_cell) - PASS(advec_cell_flux),
  STEP_PASSES = PASS(advec_cell_flux) + AXES * SWEEP_PASSES
};

typedef struct {
  int pass;
  Variant variant;
} Call;

// The variant has the step's options, and the axis of its first sweep.
FOLDABLE Call call_in_step(int number, Variant variant) {
  if (number < STEP_PASSES - SWEEP_PASSES) return LITERAL(Call){number, variant | FIRST_SWEEP};
  return LITERAL(Call){number - SWEEP_PASSES, (variant ^ ALONG_Y) & ~FIRST_SWEEP};
}

// The values that must be there, for results at the index (0, 0). Working back through the passes
// turns the needs of the results into those of the inputs, and finds where each pass must run.
enum { MAX_NEEDS = 32 };

typedef struct {
  struct {
    FieldSet fields;
    Box box;
  } need[MAX_NEEDS];
  int count;
} Needs;

#define ORIGIN box_from(0, 1, 0, 1)
#define NOWHERE box_from(0, 0, 0, 0)
#define NO_NEEDS (LITERAL(Needs){{{0, NOWHERE}}, 0})

DERIVED void add_need(Needs *needs, FieldSet fields, Box box) {
  if (!fields || box_is_empty(box)) return;
  assert(needs->count < MAX_NEEDS);
  needs->need[needs->count].fields = fields;
  needs->need[needs->count++].box = box;
}

// Where any of the fields is needed.
DERIVED Box box_needed(const Needs *needs, FieldSet fields) {
  Box box = NOWHERE;
  for (int k = 0; k < needs->count; k++)
    if (needs->need[k].fields & fields) box = box_hull(box, needs->need[k].box);
  return box;
}

DERIVED FieldSet fields_needed(const Needs *needs) {
  FieldSet fields = 0;
  for (int k = 0; k < needs->count; k++) fields |= needs->need[k].fields;
  return fields;
}

// Returns where the pass runs: where its results are needed, and in any case over `least`.
DERIVED Box work_back(Needs *needs, Pass pass, Box least) {
  const Box box = box_hull(least, box_needed(needs, pass.writes));
  const int count = needs->count;
  needs->count = 0;
  for (int k = 0; k < count; k++)
    add_need(needs, needs->need[k].fields & ~pass.writes, needs->need[k].box);
  for (int k = 0; k < MAX_READS && !box_is_empty(box); k++)
    add_need(needs, pass.reads[k].fields, box_grow(box, pass.reads[k].stencil));
  return box;
}

// Returns where the first of them runs.
DERIVED Box work_back_through(Needs *needs, Passes passes, Variant variant) {
  Box box = NOWHERE;
  for (int pass = passes.last; pass >= passes.first; pass--)
    box = work_back(needs, declaration(pass, variant), NOWHERE);
  return box;
}

// What calc_dt needs of the state, if it works out the rest itself.
DERIVED Needs needs_of_calc_dt(void) {
  Needs needs = NO_NEEDS;
  work_back(&needs, calc_dt_pass(0), ORIGIN);
  work_back_through(&needs, PASSES_FROM(ideal_gas_state, viscosity), 0);
  add_need(&needs, STATE_FIELDS, ORIGIN);
  return needs;
}

// How far a box that was found for (0, 0) reaches beyond it.
FOLDABLE Reach reach_of(Box box) {
  return reach(box.lo[X], box.hi[X] - 1, box.lo[Y], box.hi[Y] - 1);
}

// The same needs, as a declaration.
DERIVED Pass calc_dt_from_state_pass(UNUSED Variant variant) {
  const Needs needs = needs_of_calc_dt();
  return LITERAL(Pass){ON_CELLS,
                       {{GAS, reach_of(box_needed(&needs, GAS))},
                        {VELOCITIES, reach_of(box_needed(&needs, VELOCITIES))}},
                       0,
                       0};
}

// Over whole fields, a pass covers its own places, and any that the rest of its kernel reads.
DERIVED Box pass_box(const Patch *patch, int pass, Variant variant) {
  Needs needs = NO_NEEDS;
  Box box = NOWHERE;
  for (int later = rest_of_call(pass).last; later >= pass; later--) {
    const Pass declared = declaration(later, variant);
    box = work_back(&needs, declared,
                    declared.writes ? centred_box(declared.covers, ORIGIN) : NOWHERE);
  }
  return box_is_empty(box) ? box : box_grow(patch->chunk.cells, reach_of(box));
}
