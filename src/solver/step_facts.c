#include "solver/step_facts.h"

#include "kernels/field_summary.h"
#include "kernels/passes.h"

#define LAGRANGIAN_HALF PASSES_FROM(ideal_gas_state, pdv_corrector)
#define SWEEP PASSES_FROM(advec_cell_flux, advec_mom_heating)

// How many cells lie between the origin's own values and the furthest of those that are needed.
static int depth_of(const Needs *needs, Field field) {
  const Box box = box_needed(needs, SET_OF(field));
  const Box own = field_box(field, ORIGIN), all = box_hull(own, box);
  return max_int(-min_int(all.lo[X], all.lo[Y]),
                 max_int(all.hi[X] - own.hi[X], all.hi[Y] - own.hi[Y]));
}

// The other order of the sweeps is this one's mirror image.
static int reach_of_step(Variant first, Variant second) {
  const Needs of_state = needs_of_calc_dt();
  Needs needs = NO_NEEDS;
  FOR_EACH_FIELD (field, STATE_FIELDS)
    add_need(&needs, SET_OF(new_field(field)), box_needed(&of_state, SET_OF(field)));
  work_back_through(&needs, SWEEP, second);
  work_back_through(&needs, SWEEP, first);
  work_back_through(&needs, LAGRANGIAN_HALF, first);
  int depth = 0;
  FOR_EACH_FIELD (field, STATE_FIELDS) depth = max_int(depth, depth_of(&needs, field));
  assert(depth <= LONGEST_REACH);
  return depth;
}

static FieldSet read_around_nodes(Variant variant) {
  Needs needs = NO_NEEDS;
  work_back(&needs, accelerate_pass(variant), centred_box(ON_NODES, ORIGIN));
  FieldSet fields = 0;
  FOR_EACH_FIELD (field, fields_needed(&needs))
    if (depth_of(&needs, field) > 0) fields |= SET_OF(field);
  return fields;
}

static void add_cost(Cost *cost, Pass pass) {
  cost->operations += pass.operations;
  cost->values += count_fields(fields_read(pass)) + count_fields(pass.writes);
}

static void add_passes(StepFacts *facts, Passes passes, Variant variant) {
  for (int pass = passes.first; pass <= passes.last; pass++) {
    add_cost(&facts->cost[kernel_of(pass)], declaration(pass, variant));
    facts->fields |= declaration(pass, variant).writes;
  }
}

// A GPU's fused kernels each read and write the state, and but for the last, the volume fluxes.
static void merge_costs(Cost *cost) {
  double half = -SOUND_SPEED_OPERATIONS;
  for (Region kernel = REGION_IDEAL_GAS; kernel <= REGION_FLUX_CALC; kernel++)
    half += kernel == REGION_CALC_DT ? 0 : cost[kernel].operations;
  const double remap = cost[REGION_ADVEC_CELL].operations + cost[REGION_ADVEC_MOM].operations;
  const double limit = ideal_gas_state_pass(0).operations + cost[REGION_VISCOSITY].operations +
                       cost[REGION_CALC_DT].operations;
  cost[REGION_LAGRANGIAN] = (Cost){half, 2 * STATE_FIELD_COUNT + AXES};
  // The first sweep reads both volume fluxes, and the second only one.
  cost[REGION_X_SWEEP] = cost[REGION_Y_SWEEP] = (Cost){remap / 2, 2 * STATE_FIELD_COUNT + 1.5};
  cost[REGION_TIMESTEP] = (Cost){limit, STATE_FIELD_COUNT};
}

StepFacts OWN_NAME(step_facts)(const Patch *patch) {
  const Variant first = options_of(patch) | along(sweep_of(X, true));
  const Variant second = options_of(patch) | along(sweep_of(Y, false));
  StepFacts facts = {.reach = reach_of_step(first, second),
                     .around_nodes = read_around_nodes(first)};
  add_passes(&facts, LAGRANGIAN_HALF, first);
  add_passes(&facts, SWEEP, first);
  add_passes(&facts, SWEEP, second);
  add_passes(&facts, rest_of_call(PASS(reset_field_cell)), 0);
  add_cost(&facts.cost[REGION_CALC_DT], calc_dt_pass(0));
  add_cost(&facts.cost[REGION_FIELD_SUMMARY], field_summary_pass());
  merge_costs(facts.cost);
  return facts;
}
