#include "fused/stages.h"

#include "fused/loops.h"

static void list_inputs(Stage *stage, const Needs *needs) {
  Input *input = stage->reads;
  FOR_EACH_FIELD (field, fields_needed(needs))
    *input++ = (Input){field, reach_of(box_needed(needs, SET_OF(field)))};
  assert(input <= stage->reads + MAX_INPUTS);
}

// It writes those of its passes' results that are `wanted` later, and leaves there what is wanted
// before it.
static Stage stage_of(Merger merger, FieldSet *wanted) {
  Stage stage = {.loop = merger.loop, .row = merger.row, .carried = merger.carried};
  FieldSet made = 0;
  for (int pass = merger.passes.first; pass <= merger.passes.last; pass++)
    made |= declaration(pass, merger.variant).writes;
  Needs needs = NO_NEEDS;
  Field *output = stage.writes;
  FOR_EACH_FIELD (field, made & *wanted) {
    *output++ = field;
    add_need(&needs, SET_OF(field),
             box_from(0, 1 + extra_face(field, X), 0, 1 + extra_face(field, Y)));
  }
  work_back_through(&needs, merger.passes, merger.variant);
  list_inputs(&stage, &needs);
  *wanted = (*wanted & ~made) | fields_needed(&needs);
  return stage;
}

static Stage last_stage(void) {
  Stage stage = {.loop = LOOP_CALC_DT_AND_RESET, .row = calc_dt_with_reset_row};
  const Needs needs = needs_of_calc_dt();
  list_inputs(&stage, &needs);
  FOR_EACH_FIELD (field, STATE_FIELDS) stage.writes[field - DENSITY] = field;
  return stage;
}

void OWN_NAME(list_stages)(Stages *stages, const Patch *patch, Axis first_sweep) {
  const Variant first = options_of(patch) | along(sweep_of(first_sweep, true));
  const Variant second = options_of(patch) | along(sweep_of(across(first_sweep), false));
  const Passes cells = PASSES_FROM(advec_cell_flux, advec_cell_update);
  const Passes nodes = PASSES_FROM(advec_mom_mass, advec_mom_update);
  // clang-format off
  const Merger step[] = {
    LAGRANGIAN_LOOPS(first),
    {LOOP_ADVEC_CELL, first, advec_cell_row_for(first), cells, carried_by_advec_cell(first)},
    {LOOP_ADVEC_MOM, first, advec_mom_row_for(first), nodes, carried_by_advec_mom(first)},
    {LOOP_ADVEC_CELL, second, advec_cell_row_for(second), cells, carried_by_advec_cell(second)},
    {LOOP_ADVEC_MOM, second, advec_mom_row_for(second), nodes, carried_by_advec_mom(second)},
    ALONE(LOOP_ADVEC_MOM, second, advec_mom_heating),
  };
  // clang-format on
  int count = 0;
  for (int n = 0; n < COUNT_OF(step); n++) count += step[n].row != NULL;
  stages->count = count + 1;
  stages->stage[count] = last_stage();
  FieldSet wanted = NEW_STATE_FIELDS;
  for (int n = COUNT_OF(step) - 1; n >= 0; n--)
    if (step[n].row) stages->stage[--count] = stage_of(step[n], &wanted);
}
