// The GPU's rims are written by hand. Here they are derived from the stages' declared stencils.
#define CLOVER_VECTORS

#include "openmp/kernels.h"
#include "cuda/rims.h"
#include "kernels/advec_mom.h"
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
    computed = box_hull(computed, needs->of[*field]);
    needs->of[*field] = (Box){0};
  }
  for (const Read *read = stage.reads; read->field; read++)
    needs->of[read->field] = box_hull(needs->of[read->field], box_grow(computed, read->reach));
  return computed;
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
  assert_rim(work_back(&needs, flux_calc_stage(Y)), reach(0, 0, 0, 0));
  assert_rim(work_back(&needs, flux_calc_stage(X)), reach(0, 0, 0, 0));
  assert_rim(work_back(&needs, corrector_stage()), reach(0, 0, 0, 0));
  assert_rim(work_back(&needs, accelerate_stage(true)), accelerate_rim());
  assert_rim(work_back(&needs, viscosity_and_predictor_stage()), predictor_rim());
}

TEST(the_sweep_tiles) {
  for (int k = 0; k < 4; k++) {
    const Sweep sweep = sweep_of(k % 2, k / 2);
    Needs needs = needs_of(NEW_STATE_FIELDS);
    assert_rim(work_back(&needs, momentum_update_stage(sweep)), reach(0, 0, 0, 0));
    assert_rim(work_back(&needs, momentum_flux_stage(sweep)), momentum_flux_reach(sweep.axis));
    assert_rim(work_back(&needs, node_mass_stage(sweep)), node_mass_reach(sweep.axis));
    assert_rim(work_back(&needs, cell_update_stage(sweep)), cell_update_rim(sweep.axis));
    assert_rim(work_back(&needs, cell_flux_stage(sweep)), cell_flux_rim(sweep.axis));
    assert_rim(all_of(&needs), sweep_reach(sweep));
  }
}

TEST(the_search_for_dt) {
  Needs needs = needs_of(STATE_FIELDS);
  work_back(&needs, calc_dt_and_reset_stage());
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
