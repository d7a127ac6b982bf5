// The GPU's rims are written by hand. Here they are derived from the stages' declared stencils.
#define CLOVER_VECTORS

#include "cuda/rims.h"
#include "fused/stages.h"
#include "unit.h"

static const Box one_cell = {{0, 0}, {1, 1}};

typedef struct {
  Box of[FIELD_COUNT];
} Needs;

static Needs needs_of(FieldSet results) {
  Needs needs = {0};
  FOR_EACH_FIELD (field, results) needs.of[field] = one_cell;
  return needs;
}

// Turns what is needed after a stage into what is needed before it. Returns where it is computed.
static Box work_back(Needs *needs, Stage stage) {
  Box computed = {0};
  for (const Field *field = stage.writes; *field; field++) {
    const Box needed = needs->of[*field];
    if (!box_is_empty(needed)) computed = box_hull(computed, covered_for(*field, needed));
    needs->of[*field] = (Box){0};
  }
  for (const Read *read = stage.reads; read->field; read++)
    needs->of[read->field] = box_hull(needs->of[read->field], box_grow(computed, read->reach));
  return computed;
}

static Stage stage_of(Axis first_sweep, FusedLoop loop, int skipped) {
  Stages stages;
  list_stages(&stages, &(Patch){.gravity = {1, 1}}, first_sweep);
  for (int n = 0; n < stages.count; n++)
    if (stages.stage[n].loop == loop && skipped-- == 0) return stages.stage[n];
  fail();
  return (Stage){0};
}

static Stage sweep_stage(Sweep sweep, FusedLoop loop) {
  return stage_of(sweep.is_first ? sweep.axis : across(sweep.axis), loop, !sweep.is_first);
}

static Box all_of(const Needs *needs) {
  Box all = {0};
  FOR_EACH_FIELD (field, ALL_FIELDS) all = box_hull(all, needs->of[field]);
  return all;
}

static void assert_rim(Box derived, Reach rim) {
  const Box written = box_grow(one_cell, rim);
  assert_memory_equal(&derived, &written, sizeof written);
}

TEST(the_lagrangian_tile) {
  Needs needs = needs_of(NEW_STATE_FIELDS | SET_OF(XVOLUME_FLUX) | SET_OF(YVOLUME_FLUX));
  assert_rim(work_back(&needs, stage_of(X, LOOP_CORRECTOR, 0)), reach(0, 0, 0, 0));
  assert_rim(work_back(&needs, stage_of(X, LOOP_ACCELERATE, 0)), accelerate_rim());
  assert_rim(work_back(&needs, stage_of(X, LOOP_VISCOSITY_AND_PREDICTOR, 0)), predictor_rim());
}

TEST(the_sweep_tiles) {
  for (int k = 0; k < 4; k++) {
    const Sweep sweep = sweep_of(k % 2, k / 2);
    Needs needs = needs_of(NEW_STATE_FIELDS);
    assert_rim(work_back(&needs, sweep_stage(sweep, LOOP_ADVEC_MOM)), reach(0, 0, 0, 0));
    assert_rim(needs.of[mass_flux(sweep.axis)], cell_flux_rim(sweep.axis));
    assert_rim(work_back(&needs, sweep_stage(sweep, LOOP_ADVEC_CELL)), cell_update_rim(sweep.axis));
    assert_rim(all_of(&needs), sweep_reach(sweep));
  }
}

TEST(the_search_for_dt) {
  Needs needs = needs_of(STATE_FIELDS);
  work_back(&needs, stage_of(X, LOOP_CALC_DT_AND_RESET, 0));
  assert_rim(all_of(&needs), calc_dt_reach());
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_lagrangian_tile),
      cmocka_unit_test(the_sweep_tiles),
      cmocka_unit_test(the_search_for_dt),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
