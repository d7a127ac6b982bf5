#include "solver/step_facts.h"

#include "kernels/field_summary.h"
#include "kernels/passes.h"

// How many cells lie between the origin's own values and the furthest of those that are needed.
static int depth_of(const Needs *needs, Field field) {
  const Box box = box_needed(needs, SET_OF(field));
  const Box own = field_box(field, ORIGIN), all = box_hull(own, box);
  return max_int(-min_int(all.lo[X], all.lo[Y]),
                 max_int(all.hi[X] - own.hi[X], all.hi[Y] - own.hi[Y]));
}

// The other order of the sweeps is this one's mirror image.
static int reach_of_step(Variant variant) {
  const Needs of_state = needs_of_calc_dt();
  Needs needs = NO_NEEDS;
  FOR_EACH_FIELD (field, STATE_FIELDS)
    add_need(&needs, SET_OF(new_field(field)), box_needed(&of_state, SET_OF(field)));
  for (int n = STEP_PASSES - 1; n >= 0; n--) {
    const Call call = call_in_step(n, variant);
    work_back(&needs, declaration(call.pass, call.variant), NOWHERE);
  }
  int depth = 0;
  FOR_EACH_FIELD (field, STATE_FIELDS) depth = max_int(depth, depth_of(&needs, field));
  assert(depth <= LONGEST_REACH);
  return depth;
}

static FieldSet read_beyond(Pass pass) {
  Needs needs = NO_NEEDS;
  work_back(&needs, pass, centred_box(pass.covers, ORIGIN));
  FieldSet fields = 0;
  FOR_EACH_FIELD (field, fields_needed(&needs))
    if (depth_of(&needs, field) > 0) fields |= SET_OF(field);
  return fields;
}

static void add_cost(Cost *cost, Pass pass) {
  cost->operations += pass.operations;
  cost->values += count_fields(fields_read(pass)) + count_fields(pass.writes);
}

static void add_call(StepFacts *facts, Call call) {
  add_cost(&facts->cost[kernel_of(call.pass)], declaration(call.pass, call.variant));
  facts->fields |= declaration(call.pass, call.variant).writes;
}

// A GPU's march and tiles read the state and write it. Its search reads it again, and works out the
// pressure and viscosity for itself.
static void merge_costs(Cost *cost) {
  double step = -SOUND_SPEED_OPERATIONS;
  for (Region kernel = REGION_IDEAL_GAS; kernel <= REGION_ADVEC_MOM; kernel++)
    step += kernel == REGION_CALC_DT ? 0 : cost[kernel].operations;
  const double limit = ideal_gas_state_pass(0).operations + cost[REGION_VISCOSITY].operations +
                       cost[REGION_CALC_DT].operations;
  cost[REGION_MARCH] = cost[REGION_TILES] = (Cost){step, 2 * STATE_FIELD_COUNT};
  cost[REGION_TIMESTEP] = (Cost){limit, STATE_FIELD_COUNT};
}

StepFacts OWN_NAME(step_facts)(const Patch *patch) {
  const Variant variant = options_of(patch);
  StepFacts facts = {.reach = reach_of_step(variant)};
  for (int pass = PASS(accelerate); pass >= 0; pass--)
    facts.read_beyond[kernel_of(pass)] = read_beyond(declaration(pass, variant));
  for (int n = 0; n < STEP_PASSES; n++) add_call(&facts, call_in_step(n, variant));
  add_call(&facts, (Call){PASS(reset_field_cell), variant});
  add_call(&facts, (Call){PASS(reset_field_node), variant});
  add_cost(&facts.cost[REGION_CALC_DT], calc_dt_pass(variant));
  add_cost(&facts.cost[REGION_FIELD_SUMMARY], field_summary_pass(variant));
  merge_costs(facts.cost);
  return facts;
}
